"""Reviewed subjects, written back into the records that they came from."""

from extraction.writeback.download import WrittenFile, write_back, write_zip
from extraction.writeback.revisions import Revision

__all__ = ["Revision", "WrittenFile", "write_back", "write_zip"]
