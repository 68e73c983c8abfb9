"""The path from a scenario to its solution: fields, tools, jobs, edits and links."""
