"""Posterior predictive checks, item fit and person fit."""
