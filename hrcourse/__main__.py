from hrcourse.cli import main

raise SystemExit(main())
