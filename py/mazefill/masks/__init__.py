"""Plain operations on boolean arrays: labelling, morphology, thinning, outlines and the widths of bands."""
