"""`python -m shopbell` runs the tool."""

from .tool import main

main()
