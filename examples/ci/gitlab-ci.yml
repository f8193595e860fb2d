# Merge into .gitlab-ci.yml.
tfclash:build:
  stage: build
  image: golang:1.26
  script:
    - CGO_ENABLED=0 GOBIN="$CI_PROJECT_DIR/bin" go install github.com/tfclash/tfclash/cmd/tfclash@latest
  artifacts:
    paths: [bin/tfclash]
    expire_in: 1 day

plan:
  stage: test
  needs: ["tfclash:build"]
  image:
    name: hashicorp/terraform:1.15
    entrypoint: [""]
  id_tokens:
    AWS_ID_TOKEN:
      aud: sts.amazonaws.com
  variables:
    # The role needs what `terraform plan` needs, and what `tfclash policy` prints.
    AWS_ROLE_ARN: arn:aws:iam::123456789012:role/terraform-plan
    AWS_REGION: us-east-1
    AWS_WEB_IDENTITY_TOKEN_FILE: /tmp/aws-id-token
  script:
    - printf %s "$AWS_ID_TOKEN" > "$AWS_WEB_IDENTITY_TOKEN_FILE"
    - terraform init -input=false
    - terraform plan -input=false -out=tfplan
    - terraform show -json tfplan > plan.json
    - bin/tfclash check --output junit=tfclash.xml plan.json
  artifacts:
    when: always
    reports:
      junit: tfclash.xml
