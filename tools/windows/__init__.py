"""Builds the Windows installer, and runs the Windows build under Wine. Both work on Debian or Ubuntu."""
