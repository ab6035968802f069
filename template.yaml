AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: xiaoer, a customer-service bot for online shops

Metadata:
  cfn-lint: {config: {ignore_checks: [W1033]}}  # it takes an empty default for a security group, which a condition rules out

Parameters:
  AlarmEmail: {Type: String, Default: "", Description: Who is told when an alarm goes off}
  LogRetentionDays: {Type: Number, Default: 30}
  ApiRateLimit: {Type: Number, Default: 100, Description: Requests a second for each route}
  ApiBurstLimit: {Type: Number, Default: 200}
  IdleSweepRuns:
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 1000
    Description: How many runs may close idle sessions at once. Allow one for every 50 messages a second
  OutboundSubnets:
    Type: String
    Default: ""
    Description: Private subnets behind a NAT gateway, separated by commas, for a platform that wants a fixed address
  OutboundSecurityGroups: {Type: String, Default: "", Description: The security groups to use in those subnets}

Conditions:
  HasOutboundSubnets: !Not [!Equals [!Ref OutboundSubnets, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Runtime: python3.13  # python3.11's glibc is too old for numpy and onnxruntime
    Handler: app.handler
    EphemeralStorage: {Size: 1024}  # for what is published
    MemorySize: 1769  # one full vCPU
    Timeout: 29
    Layers: [!Ref EngineLayer, !Ref BotLayer]
    LoggingConfig: {LogGroup: !Ref Logs}  # one group, so that one query follows a message
    Environment:
      # Every setting is here, because the functions of the local stack share one process.
      Variables:
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName  # a dimension of every metric
        ORT_DISABLE_TELEMETRY: "1"
        XIAOER_BOT: /opt/bot
        XIAOER_TABLE: !Ref Table
        XIAOER_BUCKET: !Ref Bucket
        XIAOER_BUCKET_URL: ""  # where browsers reach the bucket, if not at S3's own address
        XIAOER_SECRET: !Ref Secret
        XIAOER_INBOX: !Ref Inbox
        XIAOER_OUTBOX_WEBHOOK: !Ref WebhookOutbox
        XIAOER_OUTBOX_EMAIL: !Ref EmailOutbox
        XIAOER_OUTBOX_CHAT: !Ref ChatOutbox
        XIAOER_SWEEP_URGENT: !Ref UrgentSweeps
        XIAOER_SWEEP_IDLE: !Ref IdleSweeps
        # By name: a reference would be circular, since the workflow invokes a function.
        XIAOER_WORKFLOW: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-chain
        # These change nothing on AWS. `sam local invoke --env-vars` can set only variables that are declared.
        AWS_ENDPOINT_URL: ""
        AWS_DISABLE_HOST_PREFIX_INJECTION: "false"

Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
      Name: !Ref AWS::StackName
      StageName: live
      OpenApiVersion: "3.0.1"  # without it, SAM adds a second stage, which has no throttling
      EndpointConfiguration: {Type: REGIONAL}
      BinaryMediaTypes: ["*~1*"]  # bodies pass as bytes, both ways: signatures are over the exact ones
      GatewayResponses:  # API Gateway's own refusals, which a shop's page could not otherwise tell from no connection
        DEFAULT_4XX: {ResponseParameters: {Headers: {Access-Control-Allow-Origin: "'*'"}}}
        DEFAULT_5XX: {ResponseParameters: {Headers: {Access-Control-Allow-Origin: "'*'"}}}
      MethodSettings:
        - {ResourcePath: "/*", HttpMethod: "*", ThrottlingRateLimit: !Ref ApiRateLimit, ThrottlingBurstLimit: !Ref ApiBurstLimit}

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/api
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref TurnPolicy
        - !Ref ChainPolicy
        - Statement:
            - {Effect: Allow, Action: dynamodb:BatchWriteItem, Resource: !GetAtt Table.Arn}
            - {Effect: Allow, Action: dynamodb:Query, Resource: [!Sub "${Table.Arn}/index/waiting", !Sub "${Table.Arn}/index/lists"]}
      Events:
        Page:
          Type: Api
          Properties: {RestApiId: !Ref Api, Path: /, Method: GET}
        Routes:
          Type: Api
          Properties: {RestApiId: !Ref Api, Path: "/{proxy+}", Method: ANY}
        Messages:  # the stream's route makes this a resource of its own, which the proxy no longer covers
          Type: Api
          Properties: {RestApiId: !Ref Api, Path: /v1/messages, Method: ANY}

  StreamFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/stream
      Handler: run.sh
      Timeout: 125
      Layers:
        - !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:753240598075:layer:LambdaAdapterLayerX86:28
      Environment:
        Variables:
          AWS_LAMBDA_EXEC_WRAPPER: /opt/bootstrap
          AWS_LWA_INVOKE_MODE: response_stream
          AWS_LWA_READINESS_CHECK_PATH: /health
          PORT: "8080"
      Policies: [!Ref ReadSecretPolicy, !Ref TurnPolicy, !Ref ChainPolicy]
      Events:
        Stream:
          Type: Api
          Properties:
            RestApiId: !Ref Api
            Path: /v1/messages/stream
            Method: ANY
            ResponseTransferMode: RESPONSE_STREAM
            TimeoutInMillis: 125000

  WebhookFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/webhook
      Timeout: 10
      Policies:
        - !Ref ReadSecretPolicy
        - Statement:
            - {Effect: Allow, Action: sqs:SendMessage, Resource: [!GetAtt Inbox.Arn, !GetAtt ChatOutbox.Arn]}
      Events:
        Callback:
          Type: Api
          Properties: {RestApiId: !Ref Api, Path: "/v1/webhooks/{channel}", Method: ANY}

  # SAM lets a function with a queue trigger read every queue. Each `Deny` narrows that to its own.
  TurnFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/turn
      Timeout: 160
      VpcConfig: !If
        - HasOutboundSubnets
        - {SubnetIds: !Split [",", !Ref OutboundSubnets], SecurityGroupIds: !Split [",", !Ref OutboundSecurityGroups]}
        - !Ref AWS::NoValue
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref TurnPolicy
        - !Ref ChainPolicy
        - Statement:
            - {Effect: Allow, Action: sqs:ChangeMessageVisibility, Resource: !GetAtt Inbox.Arn}
            - {Effect: Deny, Action: [sqs:ReceiveMessage, sqs:DeleteMessage], NotResource: !GetAtt Inbox.Arn}
      Events:
        Inbox:
          Type: SQS
          # One at a time, so that a slow conversation never holds up another in its batch.
          Properties: {Queue: !GetAtt Inbox.Arn, BatchSize: 1, FunctionResponseTypes: [ReportBatchItemFailures]}

  StageFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/stage
      Timeout: 10
      Policies:
        - !Ref ReadSecretPolicy
        - Statement:
            - {Effect: Allow, Action: [dynamodb:GetItem, dynamodb:Query], Resource: !GetAtt Table.Arn}
            - {Effect: Allow, Action: s3:GetObject, Resource: !Sub "${Bucket.Arn}/published/*"}

  DeliverWebhookFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/deliver
      MemorySize: 512
      Timeout: 90
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref DeliverPolicy
        - Statement:
            - {Effect: Allow, Action: sqs:ChangeMessageVisibility, Resource: !GetAtt WebhookOutbox.Arn}
            - {Effect: Deny, Action: [sqs:ReceiveMessage, sqs:DeleteMessage], NotResource: !GetAtt WebhookOutbox.Arn}
      Events:
        Outbox:
          Type: SQS
          Properties: {Queue: !GetAtt WebhookOutbox.Arn, BatchSize: 1, FunctionResponseTypes: [ReportBatchItemFailures]}

  DeliverEmailFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/deliver
      MemorySize: 512
      Timeout: 90
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref DeliverPolicy
        - Statement:
            - {Effect: Allow, Action: sqs:ChangeMessageVisibility, Resource: !GetAtt EmailOutbox.Arn}
            - {Effect: Deny, Action: [sqs:ReceiveMessage, sqs:DeleteMessage], NotResource: !GetAtt EmailOutbox.Arn}
            - Effect: Allow
              Action: ses:SendEmail
              Resource:
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/*  # an identity's default
      Events:
        Outbox:
          Type: SQS
          Properties: {Queue: !GetAtt EmailOutbox.Arn, BatchSize: 1, FunctionResponseTypes: [ReportBatchItemFailures]}

  DeliverChatFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/deliver
      MemorySize: 512
      Timeout: 90
      VpcConfig: !If
        - HasOutboundSubnets
        - {SubnetIds: !Split [",", !Ref OutboundSubnets], SecurityGroupIds: !Split [",", !Ref OutboundSecurityGroups]}
        - !Ref AWS::NoValue
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref DeliverPolicy
        - Statement:
            - {Effect: Allow, Action: [sqs:ChangeMessageVisibility, sqs:SendMessage], Resource: !GetAtt ChatOutbox.Arn}
            - {Effect: Deny, Action: [sqs:ReceiveMessage, sqs:DeleteMessage], NotResource: !GetAtt ChatOutbox.Arn}
      Events:
        Outbox:
          Type: SQS
          Properties: {Queue: !GetAtt ChatOutbox.Arn, BatchSize: 1, FunctionResponseTypes: [ReportBatchItemFailures]}

  SweepFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/sweep
      MemorySize: 512
      Timeout: 60
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref TurnPolicy
        - !Ref ChainPolicy  # once it has settled a write, it answers the question that came with the yes
        - Statement:
            - {Effect: Allow, Action: dynamodb:Query, Resource: !Sub "${Table.Arn}/index/due"}
            - {Effect: Allow, Action: [sqs:SendMessage, sqs:ChangeMessageVisibility], Resource: [!GetAtt UrgentSweeps.Arn, !GetAtt IdleSweeps.Arn]}
            - {Effect: Deny, Action: [sqs:ReceiveMessage, sqs:DeleteMessage], NotResource: [!GetAtt UrgentSweeps.Arn, !GetAtt IdleSweeps.Arn]}
      Events:
        EveryMinute:
          Type: Schedule
          Properties: {Schedule: rate(1 minute)}
        Urgent:
          Type: SQS
          Properties: {Queue: !GetAtt UrgentSweeps.Arn, BatchSize: 1, FunctionResponseTypes: [ReportBatchItemFailures]}
        Idle:
          Type: SQS
          Properties:
            Queue: !GetAtt IdleSweeps.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref IdleSweepRuns}  # so that they never crowd out other functions

  ChainWorkflow:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-chain
      Type: EXPRESS
      DefinitionUri: functions/chain.asl.json
      DefinitionSubstitutions: {StageFunction: !GetAtt StageFunction.Arn}
      Policies:
        - LambdaInvokePolicy: {FunctionName: !Ref StageFunction}

  EngineLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile, ContextPath: layers/engine, WorkingDirectory: .}
    Properties:
      ContentUri: layers/engine
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  BotLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile, ContextPath: layers/engine, WorkingDirectory: .}
    Properties:
      ContentUri: layers/bot
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: due_shard, AttributeType: "N"}
        - {AttributeName: due_at, AttributeType: "N"}
        - {AttributeName: handled_by, AttributeType: S}
        - {AttributeName: waiting_since, AttributeType: "N"}
        - {AttributeName: listed_in, AttributeType: S}
        - {AttributeName: listed_at, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: due
          Projection: {ProjectionType: KEYS_ONLY}
          KeySchema:
            - {AttributeName: due_shard, KeyType: HASH}
            - {AttributeName: due_at, KeyType: RANGE}
        - IndexName: waiting
          Projection: {ProjectionType: KEYS_ONLY}
          KeySchema:
            - {AttributeName: handled_by, KeyType: HASH}
            - {AttributeName: waiting_since, KeyType: RANGE}
        - IndexName: lists
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [data, format, expires]}
          KeySchema:
            - {AttributeName: listed_in, KeyType: HASH}
            - {AttributeName: listed_at, KeyType: RANGE}

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      CorsConfiguration:  # the signed form is what admits an upload, and only the bot's `web.origins` can get one
        CorsRules: [{AllowedMethods: [POST], AllowedOrigins: ["*"], AllowedHeaders: ["*"]}]
      LifecycleConfiguration:
        Rules: [{Prefix: uploads/, Status: Enabled, ExpirationInDays: 1}]

  # After a crash, a conversation is silent for as long as the inbox hides its message, so that only just outlasts `turn`.
  Inbox:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-inbox.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      VisibilityTimeout: 180
      RedrivePolicy: {deadLetterTargetArn: !GetAtt InboxDeadLetters.Arn, maxReceiveCount: 8}

  WebhookOutbox:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-outbox-webhook.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      VisibilityTimeout: 540
      RedrivePolicy: {deadLetterTargetArn: !GetAtt OutboxDeadLetters.Arn, maxReceiveCount: 8}

  EmailOutbox:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-outbox-email.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      VisibilityTimeout: 540
      RedrivePolicy: {deadLetterTargetArn: !GetAtt OutboxDeadLetters.Arn, maxReceiveCount: 8}

  ChatOutbox:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-outbox-chat.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      VisibilityTimeout: 540
      RedrivePolicy: {deadLetterTargetArn: !GetAtt OutboxDeadLetters.Arn, maxReceiveCount: 8}

  UrgentSweeps:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-sweep-urgent.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      VisibilityTimeout: 70
      RedrivePolicy: {deadLetterTargetArn: !GetAtt SweepDeadLetters.Arn, maxReceiveCount: 8}

  IdleSweeps:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-sweep-idle.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      VisibilityTimeout: 70
      RedrivePolicy: {deadLetterTargetArn: !GetAtt SweepDeadLetters.Arn, maxReceiveCount: 8}

  SweepDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-sweep-dead-letters.fifo
      FifoQueue: true

  InboxDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-inbox-dead-letters.fifo
      FifoQueue: true
      MessageRetentionPeriod: 1209600

  OutboxDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-outbox-dead-letters.fifo
      FifoQueue: true
      MessageRetentionPeriod: 1209600

  Secret:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: The API key, and the values that the bot refers to by name
      GenerateSecretString:
        SecretStringTemplate: "{}"
        GenerateStringKey: XIAOER_API_KEY
        PasswordLength: 40
        ExcludePunctuation: true

  ReadSecretPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !GetAtt Secret.Id}

  TurnPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem]
            Resource: !GetAtt Table.Arn
          # Without the right to list, S3 answers 403 for a key that is not there.
          - {Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt Bucket.Arn}
          - {Effect: Allow, Action: s3:GetObject, Resource: !Sub "${Bucket.Arn}/*"}
          - Effect: Allow
            Action: [s3:PutObject, s3:DeleteObject]
            Resource: [!Sub "${Bucket.Arn}/uploads/*", !Sub "${Bucket.Arn}/attachments/*"]
          - Effect: Allow
            Action: sqs:SendMessage
            Resource: [!GetAtt WebhookOutbox.Arn, !GetAtt EmailOutbox.Arn, !GetAtt ChatOutbox.Arn]
          - Effect: Allow
            Action: bedrock:InvokeModelWithResponseStream
            Resource:
              - !Sub arn:${AWS::Partition}:bedrock:*::foundation-model/*
              - !Sub arn:${AWS::Partition}:bedrock:*:${AWS::AccountId}:inference-profile/*
              - !Sub arn:${AWS::Partition}:bedrock:*:${AWS::AccountId}:application-inference-profile/*
          - Effect: Allow  # OpenAI's and xAI's models on Bedrock ask for this too
            Action: bedrock:InvokeModel
            Resource: !Sub arn:${AWS::Partition}:bedrock:*:${AWS::AccountId}:project/default

  ChainPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: states:StartSyncExecution, Resource: !Ref ChainWorkflow}

  DeliverPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem]
            Resource: !GetAtt Table.Arn

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}
      RetentionInDays: !Ref LogRetentionDays

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties: {TopicArn: !Ref Alarms, Protocol: email, Endpoint: !Ref AlarmEmail}

  InboxDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A customer's message could not be handled
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt InboxDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  OutboxDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A delivery kept crashing
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt OutboxDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  InboxAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A message has waited five minutes
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt Inbox.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 300
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  WebhookOutboxAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A webhook reply has waited five minutes
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt WebhookOutbox.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 300
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  EmailOutboxAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An email has waited five minutes
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt EmailOutbox.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 300
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ChatOutboxAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A chat reply has waited five minutes
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt ChatOutbox.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 300
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  UrgentSweepsAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Retries of writes and replies are falling behind
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt UrgentSweeps.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 120
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  IdleSweepsAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The closing of idle sessions is falling behind
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt IdleSweeps.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 120
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  SweepDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A job of the sweep could not be started
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt SweepDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered five requests with a 5xx
      Namespace: AWS/ApiGateway
      MetricName: 5XXError
      Dimensions: [{Name: ApiName, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  TurnFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A customer got an apology in place of an answer
      Namespace: xiaoer
      MetricName: turn.failed
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  SweepFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The sweep could not attend to a conversation
      Namespace: xiaoer
      MetricName: sweep.failed
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  AttemptOverdueAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The outcome of a write to the shop has been unknown for ten minutes
      Namespace: xiaoer
      MetricName: attempt.overdue
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ReplyFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A reply was given up on
      Metrics:
        - Id: failed
          Period: 300
          Expression: !Sub SELECT SUM("reply.send.count") FROM "xiaoer" WHERE "service" = '${AWS::StackName}' AND "result" = 'failed'
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ModelFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A call to a language model failed
      Metrics:
        - Id: calls
          Period: 300
          Expression: !Sub SELECT SUM("llm.calls") FROM "xiaoer" WHERE "service" = '${AWS::StackName}' AND "result" = 'failed'
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ModelCappedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A language model has reached its daily cap
      Metrics:
        - Id: calls
          Period: 300
          Expression: !Sub SELECT SUM("llm.capped") FROM "xiaoer" WHERE "service" = '${AWS::StackName}'
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  FunctionErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function crashed or timed out
      Metrics:
        - {Id: errors, Expression: SUM(METRICS())}
        - Id: api
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]}}
        - Id: stream
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref StreamFunction}]}}
        - Id: webhook
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref WebhookFunction}]}}
        - Id: turn
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref TurnFunction}]}}
        - Id: stage
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref StageFunction}]}}
        - Id: deliverWebhook
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref DeliverWebhookFunction}]}}
        - Id: deliverEmail
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref DeliverEmailFunction}]}}
        - Id: deliverChat
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref DeliverChatFunction}]}}
        - Id: sweep
          ReturnData: false
          MetricStat: {Period: 300, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref SweepFunction}]}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region}
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 8, "properties": {"title": "API requests", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/ApiGateway", "Count", "ApiName", "${AWS::StackName}"],
            ["AWS/ApiGateway", "4XXError", "ApiName", "${AWS::StackName}"],
            ["AWS/ApiGateway", "5XXError", "ApiName", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "API latency (ms)", "region": "${AWS::Region}", "stat": "p50", "metrics": [
            ["AWS/ApiGateway", "Latency", "ApiName", "${AWS::StackName}"],
            ["AWS/ApiGateway", "Latency", "ApiName", "${AWS::StackName}", {"stat": "p99"}]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Failures", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["xiaoer", "turn.failed", "service", "${AWS::StackName}"],
            ["xiaoer", "sweep.failed", "service", "${AWS::StackName}"],
            ["xiaoer", "attempt.overdue", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Replies, by channel and result", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            [{"id": "sent", "expression": "SEARCH('{xiaoer,channel,result,service} service=\"${AWS::StackName}\"', 'Sum')"}]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Oldest queued message (s)", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${Inbox.QueueName}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${WebhookOutbox.QueueName}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${EmailOutbox.QueueName}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${ChatOutbox.QueueName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Dead letters", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${InboxDeadLetters.QueueName}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${OutboxDeadLetters.QueueName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Functions throttled, in the account", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/Lambda", "Throttles"],
            ["AWS/Lambda", "ConcurrentExecutions", {"stat": "Maximum", "yAxis": "right"}]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Table", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${Table}"],
            ["AWS/DynamoDB", "ConsumedReadCapacityUnits", "TableName", "${Table}"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${Table}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Handler chain", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/States", "ExecutionsStarted", "StateMachineArn", "${ChainWorkflow}"],
            ["AWS/States", "ExecutionsFailed", "StateMachineArn", "${ChainWorkflow}"],
            ["AWS/States", "ExecutionsTimedOut", "StateMachineArn", "${ChainWorkflow}"]]}},
          {"type": "log", "width": 24, "properties": {"title": "Latest errors and warnings", "region": "${AWS::Region}",
            "query": "SOURCE '${Logs}' | filter level in ['ERROR', 'WARNING'] | fields @timestamp, message, error, cause, correlation_id | sort @timestamp desc | limit 50"}}
        ]}

Outputs:
  ChatUrl:
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live/
  SecretId:
    Value: !Ref Secret
  TableName:
    Value: !Ref Table
  BucketName:
    Value: !Ref Bucket
  AlarmTopic:
    Value: !Ref Alarms
