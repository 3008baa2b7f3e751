"""What runs beside the student's code, which can change it. Nothing that it says is trusted."""
