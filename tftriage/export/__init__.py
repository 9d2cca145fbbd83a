"""What leaves a triage: patches, bundles, and their verification by the engine."""
