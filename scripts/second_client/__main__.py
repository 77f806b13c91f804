import sys
from pathlib import Path

# Python runs a folder as a script, not as a package.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from second_client.main import main

sys.exit(main())
