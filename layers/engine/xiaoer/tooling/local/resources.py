"""Creates the template's table, bucket, queues and secret in moto. moto's own CloudFormation skips what SAM defines."""

import json
from typing import Any

from xiaoer.aws.clients import client
from xiaoer.tooling.local.template import ACCOUNT, FUNCTION, REGION, STACK, Template

_TABLE_SHAPE = ("AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes", "BillingMode")


def create_resources(template: Template) -> None:
    names = template.names
    for name in template.resources(FUNCTION):
        names |= {name: name, f"{name}.Arn": f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:{name}"}
    for name, table in template.resources("AWS::DynamoDB::Table").items():
        shape = {key: table[key] for key in _TABLE_SHAPE}
        created = client("dynamodb").create_table(TableName=f"{STACK}-{name}", **shape)["TableDescription"]
        names |= {name: created["TableName"], f"{name}.Arn": created["TableArn"]}
    for name in template.resources("AWS::S3::Bucket"):
        names[name] = f"{STACK}-{name}".lower()
        client("s3").create_bucket(Bucket=names[name])
    queues = template.resources("AWS::SQS::Queue")
    for name in sorted(queues, key=lambda name: "RedrivePolicy" in queues[name]):  # dead-letter queues first
        attributes = {key: _attribute(value) for key, value in template.resolve(queues[name]).items()}
        queue_name = attributes.pop("QueueName")
        url = client("sqs").create_queue(QueueName=queue_name, Attributes=attributes)["QueueUrl"]
        names |= {name: url, f"{name}.Arn": f"arn:aws:sqs:{REGION}:{ACCOUNT}:{queue_name}"}
    for name in template.resources("AWS::SecretsManager::Secret"):
        names[name] = client("secretsmanager").create_secret(Name=f"{STACK}-{name}", SecretString="{}")["Name"]


def _attribute(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
