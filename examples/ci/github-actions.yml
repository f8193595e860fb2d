# Save as .github/workflows/terraform-plan.yml.
name: Terraform plan

on: pull_request

permissions:
  contents: read
  id-token: write # to assume the role
  security-events: write # to upload SARIF

jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5

      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false

      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/tfclash/tfclash/cmd/tfclash@latest

      # The role needs what `terraform plan` needs, and what `tfclash policy` prints.
      - uses: aws-actions/configure-aws-credentials@v5
        with:
          role-to-assume: arn:aws:iam::123456789012:role/terraform-plan
          aws-region: us-east-1

      - name: Plan
        run: |
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json

      - name: Check
        run: >-
          tfclash check --format github
          --output "markdown=$GITHUB_STEP_SUMMARY"
          --output sarif=tfclash.sarif
          plan.json

      # Needs code scanning, which is off by default in a private repository.
      - name: Upload SARIF
        if: ${{ !cancelled() && hashFiles('tfclash.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: tfclash.sarif
          category: tfclash
