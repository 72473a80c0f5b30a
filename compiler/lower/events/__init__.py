"""Events that are watched for or asked about, as tests of the runtime's events."""
