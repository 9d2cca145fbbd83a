"""Why a value differs when nothing upstream accounts for it, and why an instance leaves. Each states its grounds."""
