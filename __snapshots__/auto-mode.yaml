# A snapshot of a CDKTF app, by construct path. UPDATE_SNAPS=true go test rewrites it.
auto-mode:
  locals:
    cluster__eks_access-forms-hashes_59D00403: '${{for address, value in local.cluster__eks_access-forms-values_03905C36 : address => sha256(value)}}'
    cluster__eks_access-forms-values_03905C36:
      aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781: arn:aws:iam::111122223333:role/platform
      aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43: arn:aws:iam::111122223333:role/platform AmazonEKSClusterAdminPolicy
    cluster_control-plane-zones_13912847:
      - ${aws_subnet.network_private-0_A0649C48.availability_zone}
      - ${aws_subnet.network_private-1_4188AF2B.availability_zone}
      - ${aws_subnet.network_private-2_96169D1F.availability_zone}
  output:
    node_role:
      value: ${aws_iam_role.cluster_auto-node-role_1B12D526.name}
  provider:
    aws:
      - region: us-east-1
  terraform:
    backend:
      local:
        path: terraform.auto-mode.tfstate
    required_providers:
      aws:
        source: aws
        version: '>= 6.28, < 7.0'
auto-mode/_eks-guards/owners:
  terraform_data._eks-guards_owners_99692C67:
    input:
      name--1-aws_security_group-cluster_node-security_group_E7ED2FBC-id-in-a-e003ae2d: cluster/_eks
      name--1-aws_security_group-cluster_node-security_group_E7ED2FBC-id-in-a-e003ae2d-now: cluster/_eks
      name-arn-aws-iam-111122223333-role-platform-1c0d1ac3-150a1247-here: set
      name-auto-mode-f0a89cff: cluster
      name-auto-mode-f0a89cff-now: cluster
    lifecycle:
      ignore_changes:
        - input.name--1-aws_security_group-cluster_node-security_group_E7ED2FBC-id-in-a-e003ae2d
        - input.name-auto-mode-f0a89cff
      postcondition:
        - condition: ${self.input.name--1-aws_security_group-cluster_node-security_group_E7ED2FBC-id-in-a-e003ae2d == self.input.name--1-aws_security_group-cluster_node-security_group_E7ED2FBC-id-in-a-e003ae2d-now}
          error_message: cluster/_eks has the rule in all for that peer in that security group "-1 $${aws_security_group.cluster_node-security_group_E7ED2FBC.id} in auto-mode", which was deployed by ${self.input.name--1-aws_security_group-cluster_node-security_group_E7ED2FBC-id-in-a-e003ae2d}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-auto-mode-f0a89cff == self.input.name-auto-mode-f0a89cff-now}
          error_message: cluster has a cluster named "auto-mode", which was deployed by ${self.input.name-auto-mode-f0a89cff}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
auto-mode/_eks-lookups/caller:
  data.aws_caller_identity._eks-lookups_caller_8D73FA1A: {}
auto-mode/_eks-lookups/zones-3:
  data.aws_availability_zones._eks-lookups_zones-3_FD56D678:
    exclude_zone_ids:
      - cac1-az3
      - use1-az3
      - usw1-az2
    filter:
      - name: opt-in-status
        values:
          - opt-in-not-required
    lifecycle:
      postcondition:
        - condition: ${length(self.names) >= 3}
          error_message: The region has fewer than 3 zones that EKS supports. Lower ZoneCount in vpc.Props.
auto-mode/_eks-protection/auto-mode:
  terraform_data._eks-protection_auto-mode_CC6E38E2:
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
auto-mode/_eks-protection/auto-mode_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props:
  terraform_data._eks-protection_auto-mode_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props_8C58F9E7:
    depends_on:
      - aws_eks_cluster.cluster_A4C38409
    for_each:
      network: in use
      private-0: ${aws_subnet.network_private-0_A0649C48.id}
      private-1: ${aws_subnet.network_private-1_4188AF2B.id}
      private-2: ${aws_subnet.network_private-2_96169D1F.id}
      public-0: ${aws_subnet.network_public-0_A4E682E0.id}
      public-1: ${aws_subnet.network_public-1_8D79547B.id}
      public-2: ${aws_subnet.network_public-2_7452BF82.id}
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${each.value}
auto-mode/_eks-protection/auto-mode_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster:
  terraform_data._eks-protection_auto-mode_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster_CCED7997:
    depends_on:
      - aws_eks_cluster.cluster_A4C38409
    for_each:
      vpc: ${aws_vpc.network_vpc_4E8F0223.id}
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${each.value}
auto-mode/cluster/_eks/access-111122223333-role-platform-120ff55b/AmazonEKSClusterAdminPolicy:
  aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43:
    access_scope:
      type: cluster
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      ignore_changes:
        - policy_arn
      replace_triggered_by:
        - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781.access_entry_arn
    policy_arn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy
    principal_arn: ${aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781.principal_arn}
auto-mode/cluster/_eks/access-111122223333-role-platform-120ff55b/entry:
  aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    principal_arn: arn:aws:iam::111122223333:role/platform
    type: STANDARD
    user_name: '${terraform_data.cluster__eks_access-history_5E28DFE5.input.access-111122223333-role-platform-120ff55b == "own username" ? replace("arn:aws:iam::111122223333:role/platform", "/^arn:([^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$/", "arn:$1:sts::$2:assumed-role/$3/{{SessionName}}") : null}'
auto-mode/cluster/_eks/access-forms:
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
auto-mode/cluster/_eks/access-history:
  terraform_data.cluster__eks_access-history_5E28DFE5:
    input:
      access-111122223333-role-platform-120ff55b: default username
      access-111122223333-role-platform-120ff55b-policies: AmazonEKSClusterAdminPolicy
    lifecycle:
      ignore_changes:
        - input.access-111122223333-role-platform-120ff55b
auto-mode/cluster/_eks/access-scopes:
  terraform_data.cluster__eks_access-scopes_51E0F298:
    input:
      policy-bbdf7aae: ${plantimestamp()}
      policy-bbdf7aae-e3b0c442: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.policy-bbdf7aae
        - input.policy-bbdf7aae-e3b0c442
      postcondition:
        - condition: ${!(terraform_data.cluster__eks_cluster-updated_303ED970.input.at == plantimestamp()) || alltrue([!(self.input.policy-bbdf7aae-e3b0c442 == plantimestamp()) || (self.input.policy-bbdf7aae == plantimestamp())])}
          error_message: This deploy updates the cluster and also changes the namespaces of an access policy. Terraform would revoke that policy until the update ends, and for good if it fails. Deploy the two changes one after the other, in either order.
auto-mode/cluster/_eks/cluster-updated:
  terraform_data.cluster__eks_cluster-updated_303ED970:
    input:
      at: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.at
      replace_triggered_by:
        - aws_eks_cluster.cluster_A4C38409
auto-mode/cluster/_eks/cni-role:
  terraform_data.cluster__eks_cni-role_C27C64E5:
    input:
      node-roles: ""
      node-roles-now: ""
      on-nodes: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.node-roles
        - input.on-nodes
      postcondition:
        - condition: '${!(self.input.on-nodes == plantimestamp()) || alltrue([for id in split(" ", self.input.node-roles) : id == "" || contains(split(" ", self.input.node-roles-now), id)])}'
          error_message: vpc-cni would lose its own role while a role of nodes is replaced or removed. The old nodes would have no permissions for it until they go. Deploy the two changes one after the other, in either order.
auto-mode/cluster/_eks/last-step:
  terraform_data.cluster__eks_last-step_09DB3F00:
    depends_on:
      - terraform_data.cluster_ready_C72153B4
    input: 999b9b15
auto-mode/cluster/_eks/node-hold:
  terraform_data.cluster__eks_node-hold_566B6C68:
    depends_on:
      - aws_vpc_security_group_ingress_rule.cluster__eks_primary-security_in-all-nodes_A197F062
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-primary_0B1738F4
    for_each:
      primary-rules: ""
    lifecycle:
      create_before_destroy: true
auto-mode/cluster/_eks/primary-security/in-all-nodes:
  aws_vpc_security_group_ingress_rule.cluster__eks_primary-security_in-all-nodes_A197F062:
    description: Between EC2 nodes and Fargate or Auto Mode
    ip_protocol: "-1"
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_node-security_group_E7ED2FBC.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_node-security_group_E7ED2FBC.id
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_eks_cluster.cluster_A4C38409.vpc_config[0].cluster_security_group_id}
auto-mode/cluster/access-ready:
  terraform_data.cluster_access-ready_3079B64B:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43
    input: ${aws_eks_cluster.cluster_A4C38409.id}
auto-mode/cluster/auto-node-role/aws-policies:
  aws_iam_role_policy_attachment.cluster_auto-node-role_aws-policies_F2F57A5D:
    for_each:
      AmazonEC2ContainerRegistryPullOnly: arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly
      AmazonEKSWorkerNodeMinimalPolicy: arn:aws:iam::aws:policy/AmazonEKSWorkerNodeMinimalPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster_auto-node-role_1B12D526.name}
auto-mode/cluster/auto-node-role/role:
  aws_iam_role.cluster_auto-node-role_1B12D526:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Effect: Allow
          Principal:
            Service: ec2.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS Auto Mode nodes
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: auto-mode-auto-node-
auto-mode/cluster/cluster:
  aws_eks_cluster.cluster_A4C38409:
    access_config:
      authentication_mode: API
      bootstrap_cluster_creator_admin_permissions: false
    bootstrap_self_managed_addons: false
    compute_config:
      enabled: true
      node_pools:
        - general-purpose
        - system
      node_role_arn: ${aws_iam_role.cluster_auto-node-role_1B12D526.arn}
    control_plane_scaling_config:
      tier: standard
    deletion_protection: true
    depends_on:
      - aws_cloudwatch_log_group.cluster_logs_1669D170
      - aws_iam_role_policy.cluster_role_required_3280A3A4
      - aws_iam_role_policy_attachment.cluster_auto-node-role_aws-policies_F2F57A5D
      - aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07
      - aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4
      - aws_vpc_security_group_ingress_rule.cluster_control-plane-security_in-tcp-443-nodes_573943B7
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10250-control-plane_FF42954A
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10251-control-plane_81D82B96
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-443-control-plane_6FF05481
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-4443-control-plane_450ADD19
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-6443-control-plane_156D0EC5
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-8443-control-plane_6357C89D
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-9443-control-plane_36DCACDF
    enabled_cluster_log_types:
      - api
      - audit
      - authenticator
    encryption_config:
      provider:
        key_arn: ${aws_kms_key.cluster_key_D00E14E1.arn}
      resources:
        - secrets
    kubernetes_network_config:
      elastic_load_balancing:
        enabled: true
      ip_family: ipv4
    lifecycle:
      ignore_changes:
        - access_config[0].authentication_mode
        - access_config[0].bootstrap_cluster_creator_admin_permissions
        - bootstrap_self_managed_addons
      prevent_destroy: true
    name: auto-mode
    role_arn: ${aws_iam_role.cluster_role_219ADFAC.arn}
    storage_config:
      block_storage:
        enabled: true
    upgrade_policy:
      support_type: EXTENDED
    version: "1.35"
    vpc_config:
      endpoint_private_access: true
      endpoint_public_access: false
      security_group_ids:
        - ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
      subnet_ids:
        - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
        - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
        - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    zonal_shift_config:
      enabled: false
auto-mode/cluster/control-plane-security/group:
  aws_security_group.cluster_control-plane-security_group_292B2E08:
    description: EKS control plane
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-auto-mode-cluster-
    tags:
      Name: auto-mode-cluster
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/cluster/control-plane-security/in-tcp-443-nodes:
  aws_vpc_security_group_ingress_rule.cluster_control-plane-security_in-tcp-443-nodes_573943B7:
    description: Nodes to the Kubernetes API
    from_port: 443
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_node-security_group_E7ED2FBC.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_node-security_group_E7ED2FBC.id
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    to_port: 443
auto-mode/cluster/fixed-settings:
  terraform_data.cluster_fixed-settings_B0537391:
    input:
      control-plane--: ${plantimestamp()}
      existing-groups: ' '
      existing-groups-now: ' '
      groups: own
      groups-now: own
      mode-CONFIG_MAP: ""
      mode-unset: ${aws_eks_cluster.cluster_A4C38409.access_config[0].authentication_mode}
      network-policy: unset
      nodes--: ${plantimestamp()}
      pool-role: set
      range: 10.0.0.0/16
      range-now: 10.0.0.0/16
      service-range: unset
      since: ${plantimestamp()}
      thumbprints: unset
      vpc: ${aws_vpc.network_vpc_4E8F0223.id}
      vpc-now: ${aws_vpc.network_vpc_4E8F0223.id}
      zones: ${join(",", sort(distinct(local.cluster_control-plane-zones_13912847)))}
      zones-now: ${join(",", sort(distinct(local.cluster_control-plane-zones_13912847)))}
    lifecycle:
      ignore_changes:
        - input.control-plane--
        - input.existing-groups
        - input.groups
        - input.mode-CONFIG_MAP
        - input.network-policy
        - input.nodes--
        - input.range
        - input.service-range
        - input.since
        - input.thumbprints
        - input.vpc
        - input.zones
      postcondition:
        - condition: ${self.input.vpc == self.input.vpc-now}
          error_message: EKS cannot move a cluster to another VPC, and a VPC with another CIDR is another VPC. Undo the edit. For more addresses, add SecondaryCIDRs to the VPC. To move, create a second VPC and a second cluster beside these.
        - condition: ${self.input.range == self.input.range-now}
          error_message: EKS cannot move a cluster to another VPC, and a VPC with another CIDR is another VPC. Undo the edit. For more addresses, add SecondaryCIDRs to the VPC. To move, create a second VPC and a second cluster beside these.
        - condition: ${self.input.zones == self.input.zones-now}
          error_message: EKS keeps a control plane in the zones that it was created in, and this plan changes them. Set ControlPlaneSubnetIDs to subnets in exactly those zones; SubnetIDs can then have any others. If EKS has moved the control plane, run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${self.input.groups == self.input.groups-now}
          error_message: This plan changes PrimarySecurityGroupOnly. Until they are replaced, the running nodes would be cut off from the API or from the new nodes. Undo the edit, or accept that outage with `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${self.input.existing-groups == self.input.existing-groups-now}
          error_message: This plan changes the ExistingID of ControlPlaneSecurityGroup or of NodeSecurityGroup. Until they are replaced, the running nodes would be cut off from the API or from the new nodes. Undo the edit, or accept that outage with `terraform state rm terraform_data.cluster_fixed-settings_B0537391`. If you have removed an ExistingID, the apply then stops once, and names the rules to replace.
        - condition: ${!(((self.input.nodes-- == plantimestamp()) && !(self.input.since == plantimestamp())) && ((self.input.control-plane-- == plantimestamp()) && !(self.input.since == plantimestamp())))}
          error_message: Another Name or Description replaces a security group, and this plan replaces both the nodes' and the control plane's. The running nodes would not admit the control plane. Deploy the two changes one after the other.
        - condition: ${self.input.mode-CONFIG_MAP != "CONFIG_MAP" || self.input.mode-unset != "CONFIG_MAP"}
          error_message: Without AuthenticationMode the cluster would stay on aws-auth alone, and refuse the library's access entries. Keep eks.ConfigMapOnly, or set eks.AccessEntriesAndConfigMap.
        - condition: ${!(self.input.service-range == "set")}
          error_message: The cluster would keep its earlier ServiceCIDR, which the AWS provider cannot remove. Set it to the value that you want. Or, to leave it as it is in AWS, run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${!(self.input.thumbprints == "set")}
          error_message: The cluster would keep its earlier IRSA.Thumbprints, which the AWS provider cannot remove. Set it to the value that you want. Or, to leave it as it is in AWS, run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${!(self.input.network-policy == "set")}
          error_message: Without PodNetwork.NetworkPolicy, the nodes would go on enforcing the policies that they have, and never hear of a change. First delete every NetworkPolicy in the cluster, and then run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
    triggers_replace:
      - ${aws_eks_cluster.cluster_A4C38409.arn}
auto-mode/cluster/key:
  aws_kms_key.cluster_key_D00E14E1:
    description: Secrets of the EKS cluster auto-mode
    enable_key_rotation: true
    lifecycle:
      prevent_destroy: true
    policy:
      Statement:
        - Action: kms:*
          Effect: Allow
          Principal:
            AWS: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:root")}
          Resource: '*'
          Sid: Account
        - Action:
            - kms:Decrypt
            - kms:DescribeKey
            - kms:Encrypt
            - kms:ListGrants
          Effect: Allow
          Principal:
            AWS: ${jsonencode("${""}${aws_iam_role.cluster_role_219ADFAC.arn}")}
          Resource: '*'
          Sid: Cluster
      Version: "2012-10-17"
    rotation_period_in_days: 365
auto-mode/cluster/key-alias:
  aws_kms_alias.cluster_key-alias_8C4CED73:
    name: alias/eks/auto-mode
    target_key_id: ${aws_kms_key.cluster_key_D00E14E1.key_id}
auto-mode/cluster/key-guard:
  terraform_data.cluster_key-guard_C7B3EBB9:
    input: created
    lifecycle:
      ignore_changes:
        - input
      postcondition:
        - condition: ${self.input == "created"}
          error_message: EKS cannot change a cluster's encryption key. Put Encryption back as it was, or create a new cluster.
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
auto-mode/cluster/logs:
  aws_cloudwatch_log_group.cluster_logs_1669D170:
    name: /aws/eks/auto-mode/cluster
    retention_in_days: 90
auto-mode/cluster/logs-guard:
  terraform_data.cluster_logs-guard_3EFD1752:
    depends_on:
      - aws_cloudwatch_log_group.cluster_logs_1669D170
    input:
      class: STANDARD
      class-now: STANDARD
      owner: library
      owner-now: library
    lifecycle:
      ignore_changes:
        - input.class
        - input.owner
      postcondition:
        - condition: ${self.input.owner == self.input.owner-now}
          error_message: The cluster's log group already exists. Import it with cluster.LogGroup.ImportFrom, and run `terraform state rm terraform_data.cluster_logs-guard_3EFD1752`.
        - condition: ${self.input.class == self.input.class-now}
          error_message: 'CloudWatch cannot change the class of a log group. Put Logs.Class back. Or give up the logs: deploy an empty Logs.Types, delete the group in AWS, and run `terraform state rm terraform_data.cluster_logs-guard_3EFD1752`.'
    triggers_replace:
      - auto-mode
auto-mode/cluster/node-security/group:
  aws_security_group.cluster_node-security_group_E7ED2FBC:
    description: EKS nodes
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-auto-mode-node-
    tags:
      Name: auto-mode-node
      kubernetes.io/cluster/auto-mode: owned
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/cluster/node-security/in-all-primary:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-primary_0B1738F4:
    description: Between EC2 nodes and Fargate or Auto Mode
    ip_protocol: "-1"
    lifecycle:
      create_before_destroy: true
    referenced_security_group_id: ${aws_eks_cluster.cluster_A4C38409.vpc_config[0].cluster_security_group_id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
auto-mode/cluster/node-security/in-all-self:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F:
    description: Between nodes and their pods
    ip_protocol: "-1"
    lifecycle:
      create_before_destroy: true
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
auto-mode/cluster/node-security/in-tcp-443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-443-control-plane_6FF05481:
    description: Extension API servers
    from_port: 443
    ip_protocol: tcp
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    to_port: 443
auto-mode/cluster/node-security/in-tcp-4443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-4443-control-plane_450ADD19:
    description: 'Webhooks: older metrics-server'
    from_port: 4443
    ip_protocol: tcp
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    to_port: 4443
auto-mode/cluster/node-security/in-tcp-6443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-6443-control-plane_156D0EC5:
    description: 'Webhooks: prometheus-adapter, KEDA'
    from_port: 6443
    ip_protocol: tcp
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    to_port: 6443
auto-mode/cluster/node-security/in-tcp-8443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-8443-control-plane_6357C89D:
    description: 'Webhooks: ingress-nginx, Karpenter'
    from_port: 8443
    ip_protocol: tcp
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    to_port: 8443
auto-mode/cluster/node-security/in-tcp-9443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-9443-control-plane_36DCACDF:
    description: 'Webhooks: AWS Load Balancer Controller'
    from_port: 9443
    ip_protocol: tcp
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    to_port: 9443
auto-mode/cluster/node-security/in-tcp-10250-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10250-control-plane_FF42954A:
    description: Kubelet
    from_port: 10250
    ip_protocol: tcp
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    to_port: 10250
auto-mode/cluster/node-security/in-tcp-10251-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10251-control-plane_81D82B96:
    description: 'Webhooks: metrics-server'
    from_port: 10251
    ip_protocol: tcp
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    to_port: 10251
auto-mode/cluster/node-security/out-all-0-0-0-0-0-84f4c837:
  aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4:
    cidr_ipv4: 0.0.0.0/0
    description: All outbound traffic
    ip_protocol: "-1"
    lifecycle:
      create_before_destroy: true
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
auto-mode/cluster/oidc:
  aws_iam_openid_connect_provider.cluster_oidc_E9345939:
    client_id_list:
      - sts.amazonaws.com
    url: ${aws_eks_cluster.cluster_A4C38409.identity[0].oidc[0].issuer}
auto-mode/cluster/ready:
  terraform_data.cluster_ready_C72153B4:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43
      - aws_eks_cluster.cluster_A4C38409
      - aws_iam_role.cluster_auto-node-role_1B12D526
      - aws_iam_role.cluster_role_219ADFAC
      - aws_iam_role_policy.cluster_role_required_3280A3A4
      - aws_iam_role_policy_attachment.cluster_auto-node-role_aws-policies_F2F57A5D
      - aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07
      - aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4
      - aws_vpc_security_group_ingress_rule.cluster__eks_primary-security_in-all-nodes_A197F062
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-primary_0B1738F4
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10250-control-plane_FF42954A
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10251-control-plane_81D82B96
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-443-control-plane_6FF05481
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-4443-control-plane_450ADD19
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-6443-control-plane_156D0EC5
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-8443-control-plane_6357C89D
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-9443-control-plane_36DCACDF
      - terraform_data.cluster__eks_node-hold_566B6C68
      - terraform_data.cluster_access-ready_3079B64B
auto-mode/cluster/role/aws-policies:
  aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07:
    for_each:
      AmazonEKSBlockStoragePolicy: arn:aws:iam::aws:policy/AmazonEKSBlockStoragePolicy
      AmazonEKSClusterPolicy: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
      AmazonEKSComputePolicy: arn:aws:iam::aws:policy/AmazonEKSComputePolicy
      AmazonEKSLoadBalancingPolicy: arn:aws:iam::aws:policy/AmazonEKSLoadBalancingPolicy
      AmazonEKSNetworkingPolicy: arn:aws:iam::aws:policy/AmazonEKSNetworkingPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
auto-mode/cluster/role/required:
  aws_iam_role_policy.cluster_role_required_3280A3A4:
    lifecycle:
      create_before_destroy: true
    name: required
    policy:
      Statement:
        - Action:
            - kms:Decrypt
            - kms:DescribeKey
            - kms:Encrypt
            - kms:ListGrants
          Effect: Allow
          Resource: ${jsonencode("${""}${aws_kms_key.cluster_key_D00E14E1.arn}")}
          Sid: SecretsKey
        - Action:
            - ec2:CreateFleet
            - ec2:CreateLaunchTemplate
            - ec2:RunInstances
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: $${aws:PrincipalTag/eks:eks-cluster-name}
            StringLike:
              aws:RequestTag/eks:kubernetes-node-class-name: '*'
              aws:RequestTag/eks:kubernetes-node-pool-name: '*'
          Effect: Allow
          Resource: '*'
        - Action:
            - ec2:CreateSnapshot
            - ec2:CreateVolume
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: $${aws:PrincipalTag/eks:eks-cluster-name}
          Effect: Allow
          Resource:
            - arn:aws:ec2:*:*:snapshot/*
            - arn:aws:ec2:*:*:volume/*
        - Action: ec2:CreateNetworkInterface
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: $${aws:PrincipalTag/eks:eks-cluster-name}
            StringLike:
              aws:RequestTag/eks:kubernetes-cni-node-name: '*'
          Effect: Allow
          Resource: '*'
        - Action: ec2:CreateSecurityGroup
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: $${aws:PrincipalTag/eks:eks-cluster-name}
          Effect: Allow
          Resource: '*'
        - Action:
            - elasticloadbalancing:CreateListener
            - elasticloadbalancing:CreateLoadBalancer
            - elasticloadbalancing:CreateRule
            - elasticloadbalancing:CreateTargetGroup
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: $${aws:PrincipalTag/eks:eks-cluster-name}
          Effect: Allow
          Resource: '*'
        - Action: shield:CreateProtection
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: $${aws:PrincipalTag/eks:eks-cluster-name}
          Effect: Allow
          Resource: '*'
        - Action: shield:TagResource
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: $${aws:PrincipalTag/eks:eks-cluster-name}
          Effect: Allow
          Resource: arn:aws:shield::*:protection/*
      Version: "2012-10-17"
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
auto-mode/cluster/role/role:
  aws_iam_role.cluster_role_219ADFAC:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Effect: Allow
          Principal:
            Service: eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS control plane
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: auto-mode-cluster-
auto-mode/cluster/version-guard:
  terraform_data.cluster_version-guard_7C0C71B2:
    input:
      even: "1.34"
      odd: ${aws_eks_cluster.cluster_A4C38409.version}
    lifecycle:
      ignore_changes:
        - input.even
      postcondition:
        - condition: ${self.input.even == "1.34"}
          error_message: EKS upgrades a cluster by one minor version at a time, so KubernetesVersion can become 1.35 only from 1.34. Deploy each version in turn. If the cluster is already there, or EKS can still roll it back to 1.35, run `terraform state rm terraform_data.cluster_version-guard_7C0C71B2`.
    triggers_replace:
      - ${aws_eks_cluster.cluster_A4C38409.arn}
auto-mode/network/default-security:
  aws_default_security_group.network_default-security_AF850A44:
    tags:
      Name: network-default
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/endpoint-s3:
  aws_vpc_endpoint.network_endpoint-s3_A6501215:
    route_table_ids:
      - ${aws_route_table.network_private-0-routes_C03CB896.id}
      - ${aws_route_table.network_private-1-routes_4F11009D.id}
      - ${aws_route_table.network_private-2-routes_949E5A88.id}
    service_name: com.amazonaws.us-east-1.s3
    tags:
      Name: network-s3
    vpc_endpoint_type: Gateway
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/internet:
  aws_internet_gateway.network_internet_0A851712:
    tags:
      Name: network
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/nat-0:
  aws_nat_gateway.network_nat-0_D2F55FEE:
    allocation_id: ${aws_eip.network_nat-0-address_AFC5980F.id}
    subnet_id: ${aws_route_table_association.network_public-0-association_9871BB83.subnet_id}
    tags:
      Name: network-nat-0
auto-mode/network/nat-0-address:
  aws_eip.network_nat-0-address_AFC5980F:
    domain: vpc
    lifecycle:
      create_before_destroy: true
    tags:
      Name: network-nat-0
auto-mode/network/nat-guard:
  terraform_data.network_nat-guard_4907ABC3:
    depends_on:
      - aws_nat_gateway.network_nat-0_D2F55FEE
    input:
      addresses: unset
    lifecycle:
      ignore_changes:
        - input.addresses
      postcondition:
        - condition: ${!(self.input.addresses == "set")}
          error_message: Without NATAllocationIDs each NAT gateway may be deleted before its successor is created, and the private subnets would have no way out for some minutes. Keep the addresses, or pick a quiet time and run `terraform state rm terraform_data.network_nat-guard_4907ABC3`.
    triggers_replace:
      - ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/private-0:
  aws_subnet.network_private-0_A0649C48:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 0)}
    cidr_block: 10.0.0.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-private-0
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/private-0-association:
  aws_route_table_association.network_private-0-association_9499BF76:
    depends_on:
      - aws_route.network_private-0-ipv4_CEB63FDB
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
    subnet_id: ${aws_subnet.network_private-0_A0649C48.id}
auto-mode/network/private-0-ipv4:
  aws_route.network_private-0-ipv4_CEB63FDB:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
auto-mode/network/private-0-routes:
  aws_route_table.network_private-0-routes_C03CB896:
    tags:
      Name: network-private-0
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/private-1:
  aws_subnet.network_private-1_4188AF2B:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 1)}
    cidr_block: 10.0.32.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-private-1
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/private-1-association:
  aws_route_table_association.network_private-1-association_CA03EA97:
    depends_on:
      - aws_route.network_private-1-ipv4_871F805D
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
    subnet_id: ${aws_subnet.network_private-1_4188AF2B.id}
auto-mode/network/private-1-ipv4:
  aws_route.network_private-1-ipv4_871F805D:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
auto-mode/network/private-1-routes:
  aws_route_table.network_private-1-routes_4F11009D:
    tags:
      Name: network-private-1
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/private-2:
  aws_subnet.network_private-2_96169D1F:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 2)}
    cidr_block: 10.0.64.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-private-2
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/private-2-association:
  aws_route_table_association.network_private-2-association_2F16635C:
    depends_on:
      - aws_route.network_private-2-ipv4_30A1E55B
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
    subnet_id: ${aws_subnet.network_private-2_96169D1F.id}
auto-mode/network/private-2-ipv4:
  aws_route.network_private-2-ipv4_30A1E55B:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
auto-mode/network/private-2-routes:
  aws_route_table.network_private-2-routes_949E5A88:
    tags:
      Name: network-private-2
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/public-0:
  aws_subnet.network_public-0_A4E682E0:
    availability_zone: ${aws_subnet.network_private-0_A0649C48.availability_zone}
    cidr_block: 10.0.224.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-public-0
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/public-0-association:
  aws_route_table_association.network_public-0-association_9871BB83:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-0_A4E682E0.id}
auto-mode/network/public-1:
  aws_subnet.network_public-1_8D79547B:
    availability_zone: ${aws_subnet.network_private-1_4188AF2B.availability_zone}
    cidr_block: 10.0.228.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-public-1
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/public-1-association:
  aws_route_table_association.network_public-1-association_7B215F9D:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-1_8D79547B.id}
auto-mode/network/public-2:
  aws_subnet.network_public-2_7452BF82:
    availability_zone: ${aws_subnet.network_private-2_96169D1F.availability_zone}
    cidr_block: 10.0.232.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-public-2
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/public-2-association:
  aws_route_table_association.network_public-2-association_09EB8AF8:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-2_7452BF82.id}
auto-mode/network/public-ipv4:
  aws_route.network_public-ipv4_9A963BD9:
    destination_cidr_block: 0.0.0.0/0
    gateway_id: ${aws_internet_gateway.network_internet_0A851712.id}
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
auto-mode/network/public-routes:
  aws_route_table.network_public-routes_309B7EF4:
    tags:
      Name: network-public
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
auto-mode/network/vpc:
  aws_vpc.network_vpc_4E8F0223:
    assign_generated_ipv6_cidr_block: false
    cidr_block: 10.0.0.0/16
    enable_dns_hostnames: true
    enable_dns_support: true
    tags:
      Name: network
