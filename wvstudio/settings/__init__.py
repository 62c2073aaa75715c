"""Every setting, declared once. The form, the flag, the check and the saved JSON come from here.

A value of None means "choose it from the text".
"""

from wvstudio.settings.reading import Reading
from wvstudio.settings.spec import Settings, flag, parse_value
from wvstudio.settings.training import Training

__all__ = ["Reading", "Settings", "Training", "flag", "parse_value"]
