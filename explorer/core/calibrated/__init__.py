"""Split conformal regions: some rows shape a score, and the others calibrate its threshold."""
