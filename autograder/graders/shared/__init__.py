"""Inputs and checks that several graders use."""
