"""All that `akq` and `river` have in common. They differ in how hands are typed and dealt."""
