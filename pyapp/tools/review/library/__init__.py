"""The user's library: tournaments that stay on the device, with their verdicts."""
