"""Text to values: numbers, lists, tables, hand histories, cards and file encodings."""
