"""Hand histories.

`split` cuts a text into hands. Each is transcribed by its site's patterns (`sites`), and `replay`
plays the transcript through the rules. `reader` puts these together.
"""
