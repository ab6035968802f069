AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: xiaoer, a customer-service bot for online shops

Globals:
  Function:
    Runtime: python3.11
    Handler: app.handler
    MemorySize: 1769  # one full vCPU
    Timeout: 29
    Layers: [!Ref EngineLayer, !Ref BotLayer]
    Environment:
      # Every setting is here, because the functions of the local stack share one process.
      Variables:
        XIAOER_BOT: /opt/bot
        XIAOER_TABLE: !Ref Table
        XIAOER_SECRET: !Ref Secret
        XIAOER_INBOX: !Ref Inbox
        XIAOER_OUTBOX_WEBHOOK: !Ref WebhookOutbox
        XIAOER_OUTBOX_EMAIL: !Ref EmailOutbox
        XIAOER_OUTBOX_CHAT: !Ref ChatOutbox
        # By name: a reference would be circular, since the workflow invokes a function.
        XIAOER_WORKFLOW: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-chain
        # These change nothing on AWS. `sam local invoke --env-vars` can set only variables that are declared.
        AWS_ENDPOINT_URL: ""
        AWS_DISABLE_HOST_PREFIX_INJECTION: "false"

Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
      StageName: live
      EndpointConfiguration: {Type: REGIONAL}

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
            - {Effect: Allow, Action: dynamodb:Query, Resource: !Sub "${Table.Arn}/index/waiting"}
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
        - !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:753240598075:layer:LambdaAdapterLayerX86:25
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

  WebhookFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/webhook
      Timeout: 10
      Policies:
        - !Ref ReadSecretPolicy
        - Statement:
            - {Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt Inbox.Arn}
      Events:
        Callback:
          Type: Api
          Properties: {RestApiId: !Ref Api, Path: "/v1/webhooks/{channel}", Method: ANY}

  TurnFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/turn
      Timeout: 160
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref TurnPolicy
        - !Ref ChainPolicy
        - Statement:
            - {Effect: Allow, Action: sqs:ChangeMessageVisibility, Resource: !GetAtt Inbox.Arn}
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
            - {Effect: Allow, Action: ses:SendEmail, Resource: !Sub "arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*"}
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
      Policies:
        - !Ref ReadSecretPolicy
        - !Ref DeliverPolicy
        - Statement:
            - {Effect: Allow, Action: sqs:ChangeMessageVisibility, Resource: !GetAtt ChatOutbox.Arn}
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
        - Statement:
            - {Effect: Allow, Action: dynamodb:Query, Resource: !Sub "${Table.Arn}/index/due"}
      Events:
        EveryMinute:
          Type: Schedule
          Properties: {Schedule: rate(1 minute)}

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
    Metadata: {BuildMethod: makefile}
    Properties:
      ContentUri: layers/engine
      CompatibleRuntimes: [python3.11]

  BotLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: makefile}
    Properties:
      ContentUri: layers/bot
      CompatibleRuntimes: [python3.11]

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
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

  # A queue's visibility timeout is six times its function's timeout.
  Inbox:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-inbox.fifo
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      VisibilityTimeout: 960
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
          - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref Secret}

  TurnPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem]
            Resource: !GetAtt Table.Arn
          - Effect: Allow
            Action: sqs:SendMessage
            Resource: [!GetAtt WebhookOutbox.Arn, !GetAtt EmailOutbox.Arn, !GetAtt ChatOutbox.Arn]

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

Outputs:
  ChatUrl:
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live/
  SecretId:
    Value: !Ref Secret
  TableName:
    Value: !Ref Table
