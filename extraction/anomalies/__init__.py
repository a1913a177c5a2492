"""Anomalies: pages and subjects that would make a collection's scores mislead."""
