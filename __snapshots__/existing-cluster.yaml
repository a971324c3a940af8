# A snapshot of a CDKTF app, by construct path. UPDATE_SNAPS=true go test rewrites it.
existing-cluster:
  locals:
    cluster__eks_access-forms-hashes_59D00403: '${{for address, value in local.cluster__eks_access-forms-values_03905C36 : address => sha256(value)}}'
    cluster__eks_access-forms-values_03905C36:
      aws_eks_access_entry.cluster__eks_access-111122223333-role-team-14a8686d_entry_33C26D85: arn:aws:iam::111122223333:role/team
      aws_eks_access_policy_association.cluster__eks_access-111122223333-role-team-14a8686d_AmazonEKSEditPolicy_956A78DC: arn:aws:iam::111122223333:role/team AmazonEKSEditPolicy
    cluster__eks_role-entries-hashes_895AB9F9: '${{for address, value in local.cluster__eks_role-entries-values_5440F032 : address => sha256(value)}}'
    cluster__eks_role-entries-values_5440F032:
      aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466: ${aws_iam_role.karpenter_node-role_B68B5979.arn}
  provider:
    aws:
      - region: us-east-1
  terraform:
    backend:
      local:
        path: terraform.existing-cluster.tfstate
    required_providers:
      aws:
        source: aws
        version: '>= 6.28, < 7.0'
existing-cluster/_eks-guards/owners:
  terraform_data._eks-guards_owners_99692C67:
    input:
      name-arn-aws-iam-111122223333-role-team-4d2bed2e-3a621e0c-here: set
      name-eks-pod-identity-agent-2ef95f24: agent
      name-eks-pod-identity-agent-2ef95f24-here: set
      name-eks-pod-identity-agent-2ef95f24-now: agent
      name-jobs-ba309907-7e2a7ecd-c5f2d95b: jobs
      name-jobs-ba309907-7e2a7ecd-c5f2d95b-here: set
      name-jobs-ba309907-7e2a7ecd-c5f2d95b-now: jobs
      name-karpenter-shared-e66f0ad4: karpenter
      name-karpenter-shared-e66f0ad4-now: karpenter
      name-kube-system-karpenter-50f722c8-0374f399: karpenter
      name-kube-system-karpenter-50f722c8-0374f399-here: set
      name-kube-system-karpenter-50f722c8-0374f399-now: karpenter
      name-team-telemetry-50f722c8-fd645823: telemetry
      name-team-telemetry-50f722c8-fd645823-here: set
      name-team-telemetry-50f722c8-fd645823-now: telemetry
    lifecycle:
      ignore_changes:
        - input.name-eks-pod-identity-agent-2ef95f24
        - input.name-jobs-ba309907-7e2a7ecd-c5f2d95b
        - input.name-karpenter-shared-e66f0ad4
        - input.name-kube-system-karpenter-50f722c8-0374f399
        - input.name-team-telemetry-50f722c8-fd645823
      postcondition:
        - condition: ${self.input.name-eks-pod-identity-agent-2ef95f24 == self.input.name-eks-pod-identity-agent-2ef95f24-now}
          error_message: agent has the add-on "eks-pod-identity-agent", which was deployed by ${self.input.name-eks-pod-identity-agent-2ef95f24}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-jobs-ba309907-7e2a7ecd-c5f2d95b == self.input.name-jobs-ba309907-7e2a7ecd-c5f2d95b-now}
          error_message: jobs has a Fargate profile with the id and settings "jobs ba309907", which was deployed by ${self.input.name-jobs-ba309907-7e2a7ecd-c5f2d95b}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-shared-e66f0ad4 == self.input.name-karpenter-shared-e66f0ad4-now}
          error_message: karpenter has a queue named "karpenter-shared", which was deployed by ${self.input.name-karpenter-shared-e66f0ad4}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-kube-system-karpenter-50f722c8-0374f399 == self.input.name-kube-system-karpenter-50f722c8-0374f399-now}
          error_message: karpenter has a role for the service account "kube-system/karpenter", which was deployed by ${self.input.name-kube-system-karpenter-50f722c8-0374f399}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-team-telemetry-50f722c8-fd645823 == self.input.name-team-telemetry-50f722c8-fd645823-now}
          error_message: telemetry has a role for the service account "team/telemetry", which was deployed by ${self.input.name-team-telemetry-50f722c8-fd645823}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
existing-cluster/_eks-lookups/addon-eks-pod-identity-agent--data-aws_eks_cluster-_eks-lookups_cluster-0e892d30:
  ? data.aws_eks_addon_version._eks-lookups_addon-eks-pod-identity-agent--data-aws_eks_cluster-_eks-lookups_cluster-0e892d30_E7BF2F81
  : addon_name: eks-pod-identity-agent
    kubernetes_version: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.version}
    most_recent: true
existing-cluster/_eks-lookups/caller:
  data.aws_caller_identity._eks-lookups_caller_8D73FA1A: {}
existing-cluster/_eks-lookups/cluster-shared-ipv4:
  data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B:
    lifecycle:
      postcondition:
        - condition: ${self.kubernetes_network_config[0].ip_family == "ipv4"}
          error_message: The cluster's IP family is not ipv4. Set IPFamily in eks.ExistingClusterProps to match it.
    name: shared
existing-cluster/_eks-lookups/nodes-shared-shared-team:
  data.aws_instances._eks-lookups_nodes-shared-shared-team_F067B3CE:
    filter:
      - name: tag-key
        values:
          - kubernetes.io/cluster/shared
      - name: tag:Name
        values:
          - shared-team
    instance_state_names:
      - pending
      - running
existing-cluster/_eks-lookups/release-AL2023_x86_64_STANDARD--data-aws_eks_cluster-_eks-lookups_clust-85eb20dc:
  data.aws_ssm_parameter._eks-lookups_release-AL2023_x86_64_STANDARD--data-aws_eks_cluster-_eks-lookups_clust-85eb20dc_FC1A1046:
    name: /aws/service/eks/optimized-ami/${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.version}/amazon-linux-2023/x86_64/standard/recommended/release_version
existing-cluster/agent/addon:
  aws_eks_addon.agent_addon_998EB37D:
    addon_name: eks-pod-identity-agent
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-eks-pod-identity-agent--data-aws_eks_cluster-_eks-lookups_cluster-0e892d30_E7BF2F81.version}
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    configuration_values: {}
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
existing-cluster/cluster/_eks/access-111122223333-role-team-14a8686d/AmazonEKSEditPolicy:
  aws_eks_access_policy_association.cluster__eks_access-111122223333-role-team-14a8686d_AmazonEKSEditPolicy_956A78DC:
    access_scope:
      namespaces:
        - jobs
        - team
      type: namespace
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    lifecycle:
      ignore_changes:
        - policy_arn
      replace_triggered_by:
        - aws_eks_access_entry.cluster__eks_access-111122223333-role-team-14a8686d_entry_33C26D85.access_entry_arn
    policy_arn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSEditPolicy
    principal_arn: ${aws_eks_access_entry.cluster__eks_access-111122223333-role-team-14a8686d_entry_33C26D85.principal_arn}
existing-cluster/cluster/_eks/access-111122223333-role-team-14a8686d/entry:
  aws_eks_access_entry.cluster__eks_access-111122223333-role-team-14a8686d_entry_33C26D85:
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    principal_arn: arn:aws:iam::111122223333:role/team
    type: STANDARD
    user_name: '${terraform_data.cluster__eks_access-history_5E28DFE5.input.access-111122223333-role-team-14a8686d == "own username" ? replace("arn:aws:iam::111122223333:role/team", "/^arn:([^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$/", "arn:$1:sts::$2:assumed-role/$3/{{SessionName}}") : null}'
existing-cluster/cluster/_eks/access-forms:
  terraform_data.cluster__eks_access-forms_C1B1D75B:
    input:
      addresses: ${jsonencode(local.cluster__eks_access-forms-hashes_59D00403)}
    lifecycle:
      ignore_changes:
        - input.addresses
      postcondition:
        - condition: ${self.input.addresses == jsonencode(local.cluster__eks_access-forms-hashes_59D00403)}
          error_message: The program writes the access of a principal in another form or under another key than before, such as a token for a literal. Terraform would take it for a new one, and then remove it as the old one. Put it back, or tell Terraform that they are the same:%{for old, value in jsondecode(self.input.addresses)}%{for new, same in local.cluster__eks_access-forms-hashes_59D00403}%{if value == same && old != new} `terraform state mv '${old}' '${new}'`%{endif}%{endfor}%{endfor} `terraform state rm terraform_data.cluster__eks_access-forms_C1B1D75B`.
        - condition: ${length(distinct(values(local.cluster__eks_access-forms-hashes_59D00403))) == length(local.cluster__eks_access-forms-hashes_59D00403)}
          error_message: The program has the access of a principal twice, in two forms such as a literal and a token, and AWS has only one for both. Keep one form. If both are deployed, first run `terraform state rm` on the one that goes.
    triggers_replace:
      - ${jsonencode(sort(values(local.cluster__eks_access-forms-hashes_59D00403)))}
existing-cluster/cluster/_eks/access-history:
  terraform_data.cluster__eks_access-history_5E28DFE5:
    input:
      access-111122223333-role-team-14a8686d: default username
      access-111122223333-role-team-14a8686d-policies: AmazonEKSEditPolicy
    lifecycle:
      ignore_changes:
        - input.access-111122223333-role-team-14a8686d
existing-cluster/cluster/_eks/access-karpenter-node-role-8f484add/entry:
  aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466:
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    lifecycle:
      create_before_destroy: true
    principal_arn: ${aws_iam_role.karpenter_node-role_B68B5979.arn}
    type: EC2_LINUX
existing-cluster/cluster/_eks/access-karpenter-node-role-8f484add/type-guard:
  terraform_data.cluster__eks_access-karpenter-node-role-8f484add_type-guard_25899443:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
    input:
      value: EC2_LINUX
      value-now: EC2_LINUX
    lifecycle:
      ignore_changes:
        - input.value
      postcondition:
        - condition: ${self.input.value == self.input.value-now}
          error_message: The nodes' role would need another type of access entry, and the running nodes would be shut out. Give the new nodes another role. Or, once no node uses this one, remove its entry with `aws eks delete-access-entry`, and run `terraform state rm terraform_data.cluster__eks_access-karpenter-node-role-8f484add_type-guard_25899443`.
existing-cluster/cluster/_eks/fargate/aws-policies:
  aws_iam_role_policy_attachment.cluster__eks_fargate_aws-policies_BE9D943F:
    for_each:
      AmazonEKSFargatePodExecutionRolePolicy: arn:aws:iam::aws:policy/AmazonEKSFargatePodExecutionRolePolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster__eks_fargate_role_0BFFF26C.name}
existing-cluster/cluster/_eks/fargate/role:
  aws_iam_role.cluster__eks_fargate_role_0BFFF26C:
    assume_role_policy:
      Statement:
        - Action: sts:AssumeRole
          Condition:
            ArnLike:
              aws:SourceArn: ${jsonencode("${""}arn:aws:eks:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:fargateprofile/shared/*")}
          Effect: Allow
          Principal:
            Service: eks-fargate-pods.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS Fargate pod execution
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: shared-fargate-
existing-cluster/cluster/_eks/identities:
  terraform_data.cluster__eks_identities_7E160B4E:
    input:
      account-kube-system-karpenter: PodIdentity
      account-team-telemetry: PodIdentity
    lifecycle:
      ignore_changes:
        - input.account-kube-system-karpenter
        - input.account-team-telemetry
      postcondition:
        - condition: ${self.input.account-kube-system-karpenter == "PodIdentity"}
          error_message: A Fargate profile has come or gone, so existing-cluster/karpenter would change to PodIdentity, and its running pods would lose their credentials. Set its Identity to iam.PodIdentity to go ahead. Then give the service account the annotation eks.amazonaws.com/role-arn if that is IRSA, or remove it if not, and restart the pods.
        - condition: ${self.input.account-team-telemetry == "PodIdentity"}
          error_message: A Fargate profile has come or gone, so existing-cluster/telemetry would change to PodIdentity, and its running pods would lose their credentials. Set its Identity to iam.PodIdentity to go ahead. Then give the service account the annotation eks.amazonaws.com/role-arn if that is IRSA, or remove it if not, and restart the pods.
existing-cluster/cluster/_eks/last-step:
  terraform_data.cluster__eks_last-step_09DB3F00:
    depends_on:
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-team-14a8686d_AmazonEKSEditPolicy_956A78DC
      - terraform_data.cluster_ready_C72153B4
    input: 5e4b062a
existing-cluster/cluster/_eks/managed-nodes/aws-policies:
  aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C:
    for_each:
      AmazonEC2ContainerRegistryPullOnly: arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly
      AmazonEKS_CNI_Policy: arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy
      AmazonEKSWorkerNodePolicy: arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.name}
existing-cluster/cluster/_eks/managed-nodes/role:
  aws_iam_role.cluster__eks_managed-nodes_role_E7296620:
    assume_role_policy:
      Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: ec2.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS nodes
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: shared-managed-
existing-cluster/cluster/_eks/node-hold:
  terraform_data.cluster__eks_node-hold_566B6C68:
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
    for_each:
      aws_iam_role.cluster__eks_managed-nodes_role_E7296620: ""
    lifecycle:
      create_before_destroy: true
existing-cluster/cluster/_eks/role-entries:
  terraform_data.cluster__eks_role-entries_E4E14B88:
    input:
      addresses: ${jsonencode(local.cluster__eks_role-entries-hashes_895AB9F9)}
    lifecycle:
      ignore_changes:
        - input.addresses
      postcondition:
        - condition: ${self.input.addresses == jsonencode(local.cluster__eks_role-entries-hashes_895AB9F9)}
          error_message: The program writes the access entry of a role in another form or under another key than before, such as a token for a literal. Terraform would take it for a new one, and then remove it as the old one. Put it back, or tell Terraform that they are the same:%{for old, value in jsondecode(self.input.addresses)}%{for new, same in local.cluster__eks_role-entries-hashes_895AB9F9}%{if value == same && old != new} `terraform state mv '${old}' '${new}'`%{endif}%{endfor}%{endfor} `terraform state rm terraform_data.cluster__eks_role-entries_E4E14B88`.
        - condition: ${length(distinct(values(local.cluster__eks_role-entries-hashes_895AB9F9))) == length(local.cluster__eks_role-entries-hashes_895AB9F9)}
          error_message: The program has the access entry of a role twice, in two forms such as a literal and a token, and AWS has only one for both. Keep one form. If both are deployed, first run `terraform state rm` on the one that goes.
    triggers_replace:
      - ${jsonencode(sort(values(local.cluster__eks_role-entries-hashes_895AB9F9)))}
existing-cluster/cluster/access-ready:
  terraform_data.cluster_access-ready_3079B64B:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-team-14a8686d_entry_33C26D85
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
    input: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
existing-cluster/cluster/ready:
  terraform_data.cluster_ready_C72153B4:
    depends_on:
      - aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-team-14a8686d_entry_33C26D85
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-team-14a8686d_AmazonEKSEditPolicy_956A78DC
      - aws_eks_addon.agent_addon_998EB37D
      - aws_eks_fargate_profile.jobs_profile_1300F771
      - aws_eks_node_group.team_group_8E5F2225
      - aws_eks_pod_identity_association.karpenter_association_4169B463
      - aws_eks_pod_identity_association.telemetry_association_063E90BF
      - aws_iam_policy.karpenter_role_policy-instances_258FBBF4
      - aws_iam_policy.karpenter_role_policy-support_C8222C3D
      - aws_iam_role.cluster__eks_fargate_role_0BFFF26C
      - aws_iam_role.cluster__eks_managed-nodes_role_E7296620
      - aws_iam_role.karpenter_node-role_B68B5979
      - aws_iam_role.karpenter_role_95D7A301
      - aws_iam_role.telemetry_role_1419181E
      - aws_iam_role_policy_attachment.cluster__eks_fargate_aws-policies_BE9D943F
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
      - aws_iam_role_policy_attachment.telemetry_role_aws-policies_C3EE4F3A
      - terraform_data.cluster__eks_node-hold_566B6C68
      - terraform_data.cluster_access-ready_3079B64B
existing-cluster/jobs/profile:
  aws_eks_fargate_profile.jobs_profile_1300F771:
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_fargate_aws-policies_BE9D943F
    fargate_profile_name: jobs-${substr(sha256(join(" ", sort(flatten([tolist(data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.vpc_config[0].subnet_ids), [aws_iam_role.cluster__eks_fargate_role_0BFFF26C.arn], ["jobs"]])))), 0, 8)}
    lifecycle:
      create_before_destroy: true
    pod_execution_role_arn: ${aws_iam_role.cluster__eks_fargate_role_0BFFF26C.arn}
    selector:
      - namespace: jobs
    subnet_ids: ${tolist(data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.vpc_config[0].subnet_ids)}
existing-cluster/karpenter/association:
  aws_eks_pod_identity_association.karpenter_association_4169B463:
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    depends_on:
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
    namespace: kube-system
    role_arn: ${aws_iam_role.karpenter_role_95D7A301.arn}
    service_account: karpenter
existing-cluster/karpenter/events:
  aws_cloudwatch_event_rule.karpenter_events_CCAA0CAB:
    description: Interruptions of Karpenter's nodes
    event_pattern:
      detail-type:
        - AWS Health Event
        - EC2 Capacity Reservation Instance Interruption Warning
        - EC2 Instance Rebalance Recommendation
        - EC2 Instance State-change Notification
        - EC2 Spot Instance Interruption Warning
      source:
        - aws.ec2
        - aws.health
    name_prefix: karpenter-shared-
existing-cluster/karpenter/events-to-queue:
  aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12:
    arn: ${aws_sqs_queue.karpenter_queue_0EDB470C.arn}
    rule: ${aws_cloudwatch_event_rule.karpenter_events_CCAA0CAB.name}
    target_id: karpenter
existing-cluster/karpenter/node-role/aws-policies:
  aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739:
    for_each:
      AmazonEC2ContainerRegistryPullOnly: arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly
      AmazonEKS_CNI_Policy: arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy
      AmazonEKSWorkerNodePolicy: arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.karpenter_node-role_B68B5979.name}
existing-cluster/karpenter/node-role/role:
  aws_iam_role.karpenter_node-role_B68B5979:
    assume_role_policy:
      Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: ec2.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS nodes
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: shared-karpenter-node-
existing-cluster/karpenter/nodes-guard:
  terraform_data.karpenter_nodes-guard_5D7EC1A0:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
    input:
      profile: unset
      role: /shared-karpenter-node-
      role-now: /shared-karpenter-node-
      windows-classes: unset
    lifecycle:
      ignore_changes:
        - input.profile
        - input.role
        - input.windows-classes
      postcondition:
        - condition: ${self.input.role == self.input.role-now}
          error_message: Karpenter's nodes would lose their role, as its name, path or ARN has changed. First remove the pools that use it, and wait until their nodes are gone. Then run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`, and deploy this.
        - condition: ${!(self.input.profile == "set")}
          error_message: Karpenter's nodes would lose their instance profile, as InstanceProfile is no longer set. First remove the pools that use it, and wait until their nodes are gone. Then run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`, and deploy this.
        - condition: ${!(self.input.windows-classes == "set")}
          error_message: Karpenter's Windows nodes would lose their role along with their class. Set Windows in karpenter.Props for this deploy, and remove it once those nodes are gone.
    triggers_replace:
      - ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.arn}
existing-cluster/karpenter/queue:
  aws_sqs_queue.karpenter_queue_0EDB470C:
    message_retention_seconds: 300
    name: karpenter-shared
    policy:
      Statement:
        - Action: sqs:SendMessage
          Condition:
            ArnEquals:
              aws:SourceArn: ${jsonencode("${""}${aws_cloudwatch_event_rule.karpenter_events_CCAA0CAB.arn}")}
          Effect: Allow
          Principal:
            Service: events.amazonaws.com
          Resource: '*'
          Sid: InterruptionEvents
        - Action: sqs:*
          Condition:
            Bool:
              aws:SecureTransport: "false"
          Effect: Deny
          Principal:
            AWS: '*'
          Resource: '*'
          Sid: DenyHTTP
      Version: "2012-10-17"
    sqs_managed_sse_enabled: true
existing-cluster/karpenter/role/attach-instances:
  aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30:
    lifecycle:
      create_before_destroy: true
    policy_arn: ${aws_iam_policy.karpenter_role_policy-instances_258FBBF4.arn}
    role: ${aws_iam_role.karpenter_role_95D7A301.name}
existing-cluster/karpenter/role/attach-support:
  aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B:
    lifecycle:
      create_before_destroy: true
    policy_arn: ${aws_iam_policy.karpenter_role_policy-support_C8222C3D.arn}
    role: ${aws_iam_role.karpenter_role_95D7A301.name}
existing-cluster/karpenter/role/policy-instances:
  aws_iam_policy.karpenter_role_policy-instances_258FBBF4:
    lifecycle:
      create_before_destroy: true
    name_prefix: shared-karpenter-instances-
    policy:
      Statement:
        - Action:
            - ec2:RunInstances
            - ec2:CreateFleet
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1::image/*
            - arn:aws:ec2:us-east-1::snapshot/*
            - arn:aws:ec2:us-east-1:*:security-group/*
            - arn:aws:ec2:us-east-1:*:subnet/*
            - arn:aws:ec2:us-east-1:*:capacity-reservation/*
            - arn:aws:ec2:us-east-1:*:placement-group/*
        - Action:
            - ec2:RunInstances
            - ec2:CreateFleet
          Condition:
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/shared: owned
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource: arn:aws:ec2:us-east-1:*:launch-template/*
        - Action:
            - ec2:RunInstances
            - ec2:CreateFleet
            - ec2:CreateLaunchTemplate
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: shared
              aws:RequestTag/kubernetes.io/cluster/shared: owned
            StringLike:
              aws:RequestTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1:*:fleet/*
            - arn:aws:ec2:us-east-1:*:instance/*
            - arn:aws:ec2:us-east-1:*:volume/*
            - arn:aws:ec2:us-east-1:*:network-interface/*
            - arn:aws:ec2:us-east-1:*:launch-template/*
            - arn:aws:ec2:us-east-1:*:spot-instances-request/*
        - Action: ec2:CreateTags
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: shared
              aws:RequestTag/kubernetes.io/cluster/shared: owned
              ec2:CreateAction:
                - RunInstances
                - CreateFleet
                - CreateLaunchTemplate
            StringLike:
              aws:RequestTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1:*:fleet/*
            - arn:aws:ec2:us-east-1:*:instance/*
            - arn:aws:ec2:us-east-1:*:volume/*
            - arn:aws:ec2:us-east-1:*:network-interface/*
            - arn:aws:ec2:us-east-1:*:launch-template/*
            - arn:aws:ec2:us-east-1:*:spot-instances-request/*
        - Action: ec2:CreateTags
          Condition:
            ForAllValues:StringEquals:
              aws:TagKeys:
                - eks:eks-cluster-name
                - karpenter.sh/nodeclaim
                - Name
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/shared: owned
            StringEqualsIfExists:
              aws:RequestTag/eks:eks-cluster-name: shared
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource: arn:aws:ec2:us-east-1:*:instance/*
        - Action:
            - ec2:TerminateInstances
            - ec2:DeleteLaunchTemplate
          Condition:
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/shared: owned
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1:*:instance/*
            - arn:aws:ec2:us-east-1:*:launch-template/*
      Version: "2012-10-17"
existing-cluster/karpenter/role/policy-support:
  aws_iam_policy.karpenter_role_policy-support_C8222C3D:
    lifecycle:
      create_before_destroy: true
    name_prefix: shared-karpenter-support-
    policy:
      Statement:
        - Action: iam:PassRole
          Condition:
            StringEquals:
              iam:PassedToService:
                - ec2.amazonaws.com
                - ec2.amazonaws.com.cn
          Effect: Allow
          Resource: ${jsonencode("${""}${aws_iam_role.karpenter_node-role_B68B5979.arn}")}
        - Action: iam:CreateInstanceProfile
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: shared
              aws:RequestTag/kubernetes.io/cluster/shared: owned
              aws:RequestTag/topology.kubernetes.io/region: us-east-1
            StringLike:
              aws:RequestTag/karpenter.k8s.aws/ec2nodeclass: '*'
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action: iam:TagInstanceProfile
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: shared
              aws:RequestTag/kubernetes.io/cluster/shared: owned
              aws:RequestTag/topology.kubernetes.io/region: us-east-1
              aws:ResourceTag/kubernetes.io/cluster/shared: owned
              aws:ResourceTag/topology.kubernetes.io/region: us-east-1
            StringLike:
              aws:RequestTag/karpenter.k8s.aws/ec2nodeclass: '*'
              aws:ResourceTag/karpenter.k8s.aws/ec2nodeclass: '*'
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action:
            - iam:AddRoleToInstanceProfile
            - iam:RemoveRoleFromInstanceProfile
            - iam:DeleteInstanceProfile
          Condition:
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/shared: owned
              aws:ResourceTag/topology.kubernetes.io/region: us-east-1
            StringLike:
              aws:ResourceTag/karpenter.k8s.aws/ec2nodeclass: '*'
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action: iam:GetInstanceProfile
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action: iam:ListInstanceProfiles
          Effect: Allow
          Resource: '*'
        - Action:
            - ec2:DescribeCapacityReservations
            - ec2:DescribeImages
            - ec2:DescribeInstances
            - ec2:DescribeInstanceStatus
            - ec2:DescribeInstanceTypeOfferings
            - ec2:DescribeInstanceTypes
            - ec2:DescribeLaunchTemplates
            - ec2:DescribePlacementGroups
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSpotPriceHistory
            - ec2:DescribeSubnets
          Condition:
            StringEquals:
              aws:RequestedRegion: us-east-1
          Effect: Allow
          Resource: '*'
        - Action: ssm:GetParameter
          Effect: Allow
          Resource: arn:aws:ssm:us-east-1::parameter/aws/service/*
        - Action: pricing:GetProducts
          Effect: Allow
          Resource: '*'
        - Action: eks:DescribeCluster
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:eks:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:cluster/shared")}
        - Action: arc-zonal-shift:GetManagedResource
          Condition:
            StringEquals:
              arc-zonal-shift:ResourceIdentifier: ${jsonencode("${""}arn:aws:eks:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:cluster/shared")}
          Effect: Allow
          Resource: '*'
        - Action:
            - sqs:DeleteMessage
            - sqs:GetQueueUrl
            - sqs:ReceiveMessage
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:sqs:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:karpenter-shared")}
      Version: "2012-10-17"
existing-cluster/karpenter/role/role:
  aws_iam_role.karpenter_role_95D7A301:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: shared
              aws:RequestTag/kubernetes-namespace: kube-system
              aws:RequestTag/kubernetes-service-account: karpenter
          Effect: Allow
          Principal:
            Service: pods.eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: Karpenter controller
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: shared-karpenter-
existing-cluster/team/group:
  aws_eks_node_group.team_group_8E5F2225:
    ami_type: AL2023_x86_64_STANDARD
    capacity_type: ON_DEMAND
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - terraform_data.cluster__eks_node-hold_566B6C68
    instance_types:
      - m6i.large
    launch_template:
      id: ${aws_launch_template.team_template_0546C3B4.id}
      version: ${aws_launch_template.team_template_0546C3B4.latest_version}
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - node_group_name_prefix
        - scaling_config[0].desired_size
      postcondition:
        - condition: ${self.scaling_config[0].min_size <= self.scaling_config[0].desired_size && self.scaling_config[0].desired_size <= self.scaling_config[0].max_size}
          error_message: The group's live size is ${self.scaling_config[0].desired_size}, and EKS refuses a Size.Min above it or a Size.Max below it. Scale the group first, or set Size.Enforced for one deploy, which takes it to Size.Desired.
    node_group_name_prefix: team-
    node_repair_config:
      enabled: false
    node_role_arn: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.arn}
    release_version: ${data.aws_ssm_parameter._eks-lookups_release-AL2023_x86_64_STANDARD--data-aws_eks_cluster-_eks-lookups_clust-85eb20dc_FC1A1046.insecure_value}
    scaling_config:
      desired_size: ${min(4, max(2, length(data.aws_instances._eks-lookups_nodes-shared-shared-team_F067B3CE.ids)))}
      max_size: 4
      min_size: 2
    subnet_ids: ${tolist(data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.vpc_config[0].subnet_ids)}
    update_config:
      max_unavailable_percentage: 33
      update_strategy: DEFAULT
    version: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.version}
existing-cluster/team/template:
  aws_launch_template.team_template_0546C3B4:
    block_device_mappings:
      - device_name: /dev/xvda
        ebs:
          delete_on_termination: "true"
          encrypted: "true"
          iops: 0
          volume_size: 20
          volume_type: gp3
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - name_prefix
      postcondition:
        - condition: ${try(coalesce(self.block_device_mappings[0].ebs[0].throughput, 0), 0) <= 125}
          error_message: The disk /dev/xvda would keep its earlier throughput, which the AWS provider cannot remove. Set its ThroughputMiBps to 125, the default, or to the value that you set on the template.
    metadata_options:
      http_endpoint: enabled
      http_put_response_hop_limit: 1
      http_tokens: required
    name_prefix: shared-team-node-
    tag_specifications:
      - resource_type: instance
        tags:
          Name: shared-team
      - resource_type: volume
        tags:
          Name: shared-team
      - resource_type: network-interface
        tags:
          Name: shared-team
    update_default_version: true
    vpc_security_group_ids:
      - ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.vpc_config[0].cluster_security_group_id}
existing-cluster/telemetry/association:
  aws_eks_pod_identity_association.telemetry_association_063E90BF:
    cluster_name: ${data.aws_eks_cluster._eks-lookups_cluster-shared-ipv4_7E94741B.name}
    depends_on:
      - aws_iam_role_policy_attachment.telemetry_role_aws-policies_C3EE4F3A
    namespace: team
    role_arn: ${aws_iam_role.telemetry_role_1419181E.arn}
    service_account: telemetry
existing-cluster/telemetry/role/aws-policies:
  aws_iam_role_policy_attachment.telemetry_role_aws-policies_C3EE4F3A:
    for_each:
      CloudWatchAgentServerPolicy: arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.telemetry_role_1419181E.name}
existing-cluster/telemetry/role/role:
  aws_iam_role.telemetry_role_1419181E:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: shared
              aws:RequestTag/kubernetes-namespace: team
              aws:RequestTag/kubernetes-service-account: telemetry
          Effect: Allow
          Principal:
            Service: pods.eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: Pods of an EKS service account
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: shared-telemetry-
