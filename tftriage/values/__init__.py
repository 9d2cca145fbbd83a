"""Values as the engine has them, and as plans and states record them."""
