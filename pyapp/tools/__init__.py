"""One package for each tool, which defines `TOOL`."""
