"""Probes that look into a model which missed its target. They see only its training rows."""
