"""Plain operations on boolean arrays: labelling, morphology, thinning and widths. Nothing here knows of mazes' ends."""
