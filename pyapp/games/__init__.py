"""Games: stakes, pot control, betting trees, the solver, best responses and push/fold."""
