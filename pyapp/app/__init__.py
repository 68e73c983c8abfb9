"""Running the tools: jobs, the page's session, edits, links and carry-over."""
