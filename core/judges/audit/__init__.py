"""The audit checks a picture against each field of its spec.

Code decides what can be measured. For the rest, an observer that never sees the spec describes the picture,
and an auditor that never sees the picture compares that description with the spec.
"""

from core.judges.audit.judge import AuditJudge
