"""Boudin's three ways from word weights to a set of phrases: sum, norm and the ILP."""
