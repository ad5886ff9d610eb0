from kubelings.cli.app import main

main()
