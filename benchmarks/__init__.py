"""Measurements behind `make bench`. They run real servers on the loopback and assert nothing about speed."""
