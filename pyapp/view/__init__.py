"""Views: the blocks that tools describe, and their forms for the page, terminal and files."""
