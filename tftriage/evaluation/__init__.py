"""The evaluator: HCL in, values that know where they came from out."""
