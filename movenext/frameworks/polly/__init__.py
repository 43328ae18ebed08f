"""Polly."""

from movenext.frameworks.framework import Call, Framework

BUILDERS = ("RetryAsync", "WaitAndRetryAsync", "RetryForeverAsync", "WaitAndRetryForeverAsync", "TimeoutAsync")


class Polly(Framework):
    roles = ("polly.policies:POLICY", "polly.pipelines:PIPELINE_BUILDER")

    def returns_no_task(self, call: Call) -> bool:
        """In a policy builder's name, `Async` only says that the policy is for tasks."""
        return call.site.path.startswith("Policy") and call.site.name in (*BUILDERS, "CircuitBreakerAsync", "WrapAsync")
