"""Fitting the reader to drawn pictures: the network's weights, and the judge's."""
