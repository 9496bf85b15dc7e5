#!/usr/bin/env python
from quizsite.cli import main

if __name__ == "__main__":
    main()
