from xiaoer.cli.main import main

main()
