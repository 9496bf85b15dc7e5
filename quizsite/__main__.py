from quizsite.cli import main

main()
