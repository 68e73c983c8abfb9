"""What is shown of a designed table, or of the curves fitted to one."""
