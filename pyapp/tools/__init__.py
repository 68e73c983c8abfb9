"""One module or package for each tool, which defines `TOOL`. `shared` is not a tool."""
