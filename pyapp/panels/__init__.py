"""Parts of views that tools share."""
