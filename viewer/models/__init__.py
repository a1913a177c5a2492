"""The tables, one module for each area."""

from viewer.models.collections import Collection as Collection
from viewer.models.collections import Import as Import
from viewer.models.collections import ImportLine as ImportLine
from viewer.models.collections import Survey as Survey
from viewer.models.decisions import BlockedPhrase as BlockedPhrase
from viewer.models.decisions import Decision as Decision
from viewer.models.documents import Document as Document
from viewer.models.documents import DocumentText as DocumentText
from viewer.models.documents import Result as Result
from viewer.models.findings import Finding as Finding
from viewer.models.findings import Flag as Flag
from viewer.models.findings import Note as Note
from viewer.models.findings import Profile as Profile
from viewer.models.installation import Installation as Installation
from viewer.models.installation import Token as Token
from viewer.models.objects import LearningObject as LearningObject
from viewer.models.objects import Record as Record
from viewer.models.objects import RecordFile as RecordFile
from viewer.models.scores import DocumentScore as DocumentScore
from viewer.models.scores import Ranking as Ranking
from viewer.models.scores import Rollup as Rollup
from viewer.models.scores import ScoreGroup as ScoreGroup
from viewer.models.terms import DocumentTerms as DocumentTerms
from viewer.models.terms import Term as Term
from viewer.models.training import TrainedModel as TrainedModel
from viewer.models.training import Training as Training
