"""What a tool declares: errors, limits, fields, inputs, progress and the tool itself."""
