"""The neural estimator and its simulation study."""
