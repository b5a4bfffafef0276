"""What every layer needs: errors, argument checks, files and lazy imports."""
