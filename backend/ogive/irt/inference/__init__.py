"""Posterior sampling: the Laplace approximation, the samplers, adaptation and diagnostics."""
