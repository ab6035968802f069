"""Dollars from counts. Prices are us-east-1's, in December 2026, with no free tier."""

LAMBDA_REQUEST, GB_SECOND, EXPRESS_RUN, API_REQUEST = 0.20e-6, 0.0000167, 1e-6, 3.5e-6
WRITE_UNIT, READ_UNIT, SQS_REQUEST, LOG_BYTE = 0.625e-6, 0.125e-6, 0.5e-6, 0.5e-9
SECRET_MONTH, ALARM_METRIC_MONTH, DASHBOARD_MONTH = 0.40, 0.10, 3.0
FULL_CPU_MB = 1769
LAMBDA_S_OWN_LOG_BYTES = 300  # START, END and REPORT
# Assumed, as nothing here can measure them: how long a function waits for each call, in milliseconds.
WAITS = {"GetItem": 5, "Query": 5, "PutItem": 8, "UpdateItem": 8, "DeleteItem": 8, "TransactWriteItems": 20}
WAITS |= {"SendMessage": 20, "StartSyncExecution": 30}
STAGE_INVOCATION_MS, DELIVERY_MS = 25, 100


def dollars(counts, memory, *, slowness=1):
    """By service. `memory` is each function's, in MB. Every wait is billed at the largest."""
    runs = {name: counts[f"runs {name}"] for name in memory}
    stage_ms = counts["cpu StageFunction"] + runs["StageFunction"] * STAGE_INVOCATION_MS * slowness
    waits = slowness * sum(counts[operation] * wait for operation, wait in WAITS.items()) + stage_ms
    cpu = sum(counts[f"cpu {name}"] for name in memory)  # less memory runs slower, in proportion, so costs the same
    sending = runs["DeliverWebhookFunction"] * DELIVERY_MS * slowness * memory["DeliverWebhookFunction"]
    gb_seconds = ((cpu + waits + sum(runs.values())) * FULL_CPU_MB + sending) / 1024 / 1000
    workflows = counts["StartSyncExecution"]
    return {
        "API Gateway": (runs["ApiFunction"] + runs["WebhookFunction"]) * API_REQUEST,
        "Lambda": sum(runs.values()) * LAMBDA_REQUEST + gb_seconds * GB_SECOND,
        "DynamoDB": counts["write units"] * WRITE_UNIT + counts["read units"] * READ_UNIT,
        "SQS": counts["SendMessage"] * 3 * SQS_REQUEST,  # sent, received and deleted
        "Step Functions": workflows * EXPRESS_RUN + (stage_ms + workflows * 100) / 1000 / 16 * GB_SECOND,  # at 64 MB
        "Logs": (counts["log bytes"] + sum(runs.values()) * LAMBDA_S_OWN_LOG_BYTES) * LOG_BYTE,
    }


def idle_month(one_sweep, memory, template):
    minutes = 30 * 24 * 60
    alarms = template.resources("AWS::CloudWatch::Alarm").values()
    watched = sum(sum("MetricStat" in metric for metric in alarm.get("Metrics", ())) or 1 for alarm in alarms)
    polls = len(list(template.triggers("SQS"))) * 5 * 3 * minutes  # five long polls a queue, of 20 s each
    return {
        "Sweep": sum(dollars(one_sweep, memory).values()) * minutes,
        "Queue polling": polls * SQS_REQUEST,
        "Alarms": watched * ALARM_METRIC_MONTH,
        "Dashboard": DASHBOARD_MONTH,
        "Secret": SECRET_MONTH,
    }
