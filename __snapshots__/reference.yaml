# A snapshot of a CDKTF app, by construct path. UPDATE_SNAPS=true go test rewrites it.
eks:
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
    cluster_arn:
      value: ${aws_eks_cluster.cluster_A4C38409.arn}
    cluster_endpoint:
      value: ${aws_eks_cluster.cluster_A4C38409.endpoint}
    cluster_name:
      value: ${aws_eks_cluster.cluster_A4C38409.id}
    configure_kubectl:
      value: aws eks update-kubeconfig --region us-east-1 --name ${aws_eks_cluster.cluster_A4C38409.id}
    oidc_provider_arn:
      value: ${aws_iam_openid_connect_provider.cluster_oidc_E9345939.arn}
    vpc_id:
      value: ${aws_vpc.network_vpc_4E8F0223.id}
  provider:
    aws:
      - region: us-east-1
  terraform:
    backend:
      local:
        path: terraform.eks.tfstate
    required_providers:
      aws:
        source: aws
        version: '>= 6.28, < 7.0'
eks/_eks-guards/owners:
  terraform_data._eks-guards_owners_99692C67:
    input:
      name-arn-aws-iam-111122223333-role-platform-03c4582a-e04ef5c5-here: set
      name-coredns-804ed0db: cluster
      name-coredns-804ed0db-here: set
      name-coredns-804ed0db-now: cluster
      name-demo-f0a89cff: cluster
      name-demo-f0a89cff-now: cluster
    lifecycle:
      ignore_changes:
        - input.name-coredns-804ed0db
        - input.name-demo-f0a89cff
      postcondition:
        - condition: ${self.input.name-coredns-804ed0db == self.input.name-coredns-804ed0db-now}
          error_message: cluster has the add-on "coredns", which was deployed by ${self.input.name-coredns-804ed0db}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-demo-f0a89cff == self.input.name-demo-f0a89cff-now}
          error_message: cluster has a cluster named "demo", which was deployed by ${self.input.name-demo-f0a89cff}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
eks/_eks-lookups/addon-coredns-1-35-b6432b05:
  data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA:
    addon_name: coredns
    kubernetes_version: "1.35"
    most_recent: true
eks/_eks-lookups/addon-kube-proxy-1-35-06e14084:
  data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A:
    addon_name: kube-proxy
    kubernetes_version: "1.35"
    most_recent: true
eks/_eks-lookups/addon-vpc-cni-1-35-ad80a341:
  data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25:
    addon_name: vpc-cni
    kubernetes_version: "1.35"
    most_recent: true
eks/_eks-lookups/caller:
  data.aws_caller_identity._eks-lookups_caller_8D73FA1A: {}
eks/_eks-lookups/nodes-demo-demo-general:
  data.aws_instances._eks-lookups_nodes-demo-demo-general_B1A3B0FE:
    filter:
      - name: tag-key
        values:
          - kubernetes.io/cluster/demo
      - name: tag:Name
        values:
          - demo-general
    instance_state_names:
      - pending
      - running
eks/_eks-lookups/release-AL2023_x86_64_STANDARD-1-35-5c3fc9a2:
  data.aws_ssm_parameter._eks-lookups_release-AL2023_x86_64_STANDARD-1-35-5c3fc9a2_DB7FCAB0:
    name: /aws/service/eks/optimized-ami/1.35/amazon-linux-2023/x86_64/standard/recommended/release_version
eks/_eks-lookups/zones-3:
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
eks/_eks-protection/demo:
  terraform_data._eks-protection_demo_EB091B46:
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
eks/_eks-protection/demo_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props:
  terraform_data._eks-protection_demo_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props_AB709F82:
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
eks/_eks-protection/demo_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster:
  terraform_data._eks-protection_demo_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster_08C9E7DE:
    depends_on:
      - aws_eks_cluster.cluster_A4C38409
    for_each:
      vpc: ${aws_vpc.network_vpc_4E8F0223.id}
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${each.value}
eks/cluster/_eks/access-111122223333-role-platform-120ff55b/AmazonEKSClusterAdminPolicy:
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
eks/cluster/_eks/access-111122223333-role-platform-120ff55b/entry:
  aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    principal_arn: arn:aws:iam::111122223333:role/platform
    type: STANDARD
    user_name: '${terraform_data.cluster__eks_access-history_5E28DFE5.input.access-111122223333-role-platform-120ff55b == "own username" ? replace("arn:aws:iam::111122223333:role/platform", "/^arn:([^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$/", "arn:$1:sts::$2:assumed-role/$3/{{SessionName}}") : null}'
eks/cluster/_eks/access-forms:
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
eks/cluster/_eks/access-history:
  terraform_data.cluster__eks_access-history_5E28DFE5:
    input:
      access-111122223333-role-platform-120ff55b: default username
      access-111122223333-role-platform-120ff55b-policies: AmazonEKSClusterAdminPolicy
    lifecycle:
      ignore_changes:
        - input.access-111122223333-role-platform-120ff55b
eks/cluster/_eks/access-scopes:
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
eks/cluster/_eks/addon-coredns/addon:
  aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C:
    addon_name: coredns
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_eks_node_group.general_group_AE434953
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
eks/cluster/_eks/addon-kube-proxy/addon:
  aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7:
    addon_name: kube-proxy
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
eks/cluster/_eks/addon-vpc-cni/addon:
  aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826:
    addon_name: vpc-cni
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
eks/cluster/_eks/cluster-updated:
  terraform_data.cluster__eks_cluster-updated_303ED970:
    input:
      at: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.at
      replace_triggered_by:
        - aws_eks_cluster.cluster_A4C38409
eks/cluster/_eks/cni-role:
  terraform_data.cluster__eks_cni-role_C27C64E5:
    input:
      node-roles: ac7add9c
      node-roles-now: ac7add9c
      on-nodes: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.node-roles
        - input.on-nodes
      postcondition:
        - condition: '${!(self.input.on-nodes == plantimestamp()) || alltrue([for id in split(" ", self.input.node-roles) : id == "" || contains(split(" ", self.input.node-roles-now), id)])}'
          error_message: vpc-cni would lose its own role while a role of nodes is replaced or removed. The old nodes would have no permissions for it until they go. Deploy the two changes one after the other, in either order.
eks/cluster/_eks/last-step:
  terraform_data.cluster__eks_last-step_09DB3F00:
    depends_on:
      - terraform_data.cluster_ready_C72153B4
    input: dc31a71e
eks/cluster/_eks/managed-nodes/aws-policies:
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
eks/cluster/_eks/managed-nodes/role:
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
    name_prefix: demo-managed-
eks/cluster/_eks/node-hold:
  terraform_data.cluster__eks_node-hold_566B6C68:
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
    for_each:
      aws_iam_role.cluster__eks_managed-nodes_role_E7296620: ""
    lifecycle:
      create_before_destroy: true
eks/cluster/access-ready:
  terraform_data.cluster_access-ready_3079B64B:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43
    input: ${aws_eks_cluster.cluster_A4C38409.id}
eks/cluster/cluster:
  aws_eks_cluster.cluster_A4C38409:
    access_config:
      authentication_mode: API
      bootstrap_cluster_creator_admin_permissions: false
    bootstrap_self_managed_addons: false
    compute_config:
      enabled: false
    control_plane_scaling_config:
      tier: standard
    deletion_protection: true
    depends_on:
      - aws_cloudwatch_log_group.cluster_logs_1669D170
      - aws_iam_role_policy.cluster_role_required_3280A3A4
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
        enabled: false
      ip_family: ipv4
    lifecycle:
      ignore_changes:
        - access_config[0].authentication_mode
        - access_config[0].bootstrap_cluster_creator_admin_permissions
        - bootstrap_self_managed_addons
      prevent_destroy: true
    name: demo
    role_arn: ${aws_iam_role.cluster_role_219ADFAC.arn}
    storage_config:
      block_storage:
        enabled: false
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
eks/cluster/control-plane-security/group:
  aws_security_group.cluster_control-plane-security_group_292B2E08:
    description: EKS control plane
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-demo-cluster-
    tags:
      Name: demo-cluster
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/cluster/control-plane-security/in-tcp-443-nodes:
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
eks/cluster/fixed-settings:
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
eks/cluster/key:
  aws_kms_key.cluster_key_D00E14E1:
    description: Secrets of the EKS cluster demo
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
eks/cluster/key-alias:
  aws_kms_alias.cluster_key-alias_8C4CED73:
    name: alias/eks/demo
    target_key_id: ${aws_kms_key.cluster_key_D00E14E1.key_id}
eks/cluster/key-guard:
  terraform_data.cluster_key-guard_C7B3EBB9:
    input: created
    lifecycle:
      ignore_changes:
        - input
      postcondition:
        - condition: ${self.input == "created"}
          error_message: EKS cannot change a cluster's encryption key. Put Encryption back as it was, or create a new cluster.
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
eks/cluster/logs:
  aws_cloudwatch_log_group.cluster_logs_1669D170:
    name: /aws/eks/demo/cluster
    retention_in_days: 90
eks/cluster/logs-guard:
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
      - demo
eks/cluster/node-security/group:
  aws_security_group.cluster_node-security_group_E7ED2FBC:
    description: EKS nodes
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-demo-node-
    tags:
      Name: demo-node
      kubernetes.io/cluster/demo: owned
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/cluster/node-security/in-all-self:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F:
    description: Between nodes and their pods
    ip_protocol: "-1"
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
eks/cluster/node-security/in-tcp-443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-443-control-plane_6FF05481:
    description: Extension API servers
    from_port: 443
    ip_protocol: tcp
    lifecycle:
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
eks/cluster/node-security/in-tcp-4443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-4443-control-plane_450ADD19:
    description: 'Webhooks: older metrics-server'
    from_port: 4443
    ip_protocol: tcp
    lifecycle:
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
eks/cluster/node-security/in-tcp-6443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-6443-control-plane_156D0EC5:
    description: 'Webhooks: prometheus-adapter, KEDA'
    from_port: 6443
    ip_protocol: tcp
    lifecycle:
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
eks/cluster/node-security/in-tcp-8443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-8443-control-plane_6357C89D:
    description: 'Webhooks: ingress-nginx, Karpenter'
    from_port: 8443
    ip_protocol: tcp
    lifecycle:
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
eks/cluster/node-security/in-tcp-9443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-9443-control-plane_36DCACDF:
    description: 'Webhooks: AWS Load Balancer Controller'
    from_port: 9443
    ip_protocol: tcp
    lifecycle:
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
eks/cluster/node-security/in-tcp-10250-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10250-control-plane_FF42954A:
    description: Kubelet
    from_port: 10250
    ip_protocol: tcp
    lifecycle:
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
eks/cluster/node-security/in-tcp-10251-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10251-control-plane_81D82B96:
    description: 'Webhooks: metrics-server'
    from_port: 10251
    ip_protocol: tcp
    lifecycle:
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
eks/cluster/node-security/out-all-0-0-0-0-0-84f4c837:
  aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4:
    cidr_ipv4: 0.0.0.0/0
    description: All outbound traffic
    ip_protocol: "-1"
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
eks/cluster/oidc:
  aws_iam_openid_connect_provider.cluster_oidc_E9345939:
    client_id_list:
      - sts.amazonaws.com
    url: ${aws_eks_cluster.cluster_A4C38409.identity[0].oidc[0].issuer}
eks/cluster/ready:
  terraform_data.cluster_ready_C72153B4:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43
      - aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_eks_node_group.general_group_AE434953
      - aws_iam_role.cluster__eks_managed-nodes_role_E7296620
      - aws_iam_role.cluster_role_219ADFAC
      - aws_iam_role_policy.cluster_role_required_3280A3A4
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07
      - terraform_data.cluster__eks_node-hold_566B6C68
      - terraform_data.cluster_access-ready_3079B64B
eks/cluster/role/aws-policies:
  aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07:
    for_each:
      AmazonEKSClusterPolicy: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
eks/cluster/role/required:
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
      Version: "2012-10-17"
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
eks/cluster/role/role:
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
    name_prefix: demo-cluster-
eks/cluster/version-guard:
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
eks/general/group:
  aws_eks_node_group.general_group_AE434953:
    ami_type: AL2023_x86_64_STANDARD
    capacity_type: ON_DEMAND
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - terraform_data.cluster__eks_node-hold_566B6C68
    instance_types:
      - m6i.large
    launch_template:
      id: ${aws_launch_template.general_template_62F9A701.id}
      version: ${aws_launch_template.general_template_62F9A701.latest_version}
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - node_group_name_prefix
        - scaling_config[0].desired_size
      postcondition:
        - condition: ${self.scaling_config[0].min_size <= self.scaling_config[0].desired_size && self.scaling_config[0].desired_size <= self.scaling_config[0].max_size}
          error_message: The group's live size is ${self.scaling_config[0].desired_size}, and EKS refuses a Size.Min above it or a Size.Max below it. Scale the group first, or set Size.Enforced for one deploy, which takes it to Size.Desired.
    node_group_name_prefix: general-
    node_repair_config:
      enabled: false
    node_role_arn: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.arn}
    release_version: ${data.aws_ssm_parameter._eks-lookups_release-AL2023_x86_64_STANDARD-1-35-5c3fc9a2_DB7FCAB0.insecure_value}
    scaling_config:
      desired_size: ${min(4, max(2, length(data.aws_instances._eks-lookups_nodes-demo-demo-general_B1A3B0FE.ids)))}
      max_size: 4
      min_size: 2
    subnet_ids:
      - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
      - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
      - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    update_config:
      max_unavailable_percentage: 33
      update_strategy: DEFAULT
    version: ${aws_eks_cluster.cluster_A4C38409.version}
eks/general/template:
  aws_launch_template.general_template_62F9A701:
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
    name_prefix: demo-general-node-
    tag_specifications:
      - resource_type: instance
        tags:
          Name: demo-general
      - resource_type: volume
        tags:
          Name: demo-general
      - resource_type: network-interface
        tags:
          Name: demo-general
    update_default_version: true
    vpc_security_group_ids:
      - ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
eks/network/default-security:
  aws_default_security_group.network_default-security_AF850A44:
    tags:
      Name: demo-default
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/endpoint-s3:
  aws_vpc_endpoint.network_endpoint-s3_A6501215:
    route_table_ids:
      - ${aws_route_table.network_private-0-routes_C03CB896.id}
      - ${aws_route_table.network_private-1-routes_4F11009D.id}
      - ${aws_route_table.network_private-2-routes_949E5A88.id}
    service_name: com.amazonaws.us-east-1.s3
    tags:
      Name: demo-s3
    vpc_endpoint_type: Gateway
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/internet:
  aws_internet_gateway.network_internet_0A851712:
    tags:
      Name: demo
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/nat-0:
  aws_nat_gateway.network_nat-0_D2F55FEE:
    allocation_id: ${aws_eip.network_nat-0-address_AFC5980F.id}
    subnet_id: ${aws_route_table_association.network_public-0-association_9871BB83.subnet_id}
    tags:
      Name: demo-nat-0
eks/network/nat-0-address:
  aws_eip.network_nat-0-address_AFC5980F:
    domain: vpc
    lifecycle:
      create_before_destroy: true
    tags:
      Name: demo-nat-0
eks/network/nat-guard:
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
eks/network/private-0:
  aws_subnet.network_private-0_A0649C48:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 0)}
    cidr_block: 10.0.0.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: demo-private-0
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/private-0-association:
  aws_route_table_association.network_private-0-association_9499BF76:
    depends_on:
      - aws_route.network_private-0-ipv4_CEB63FDB
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
    subnet_id: ${aws_subnet.network_private-0_A0649C48.id}
eks/network/private-0-ipv4:
  aws_route.network_private-0-ipv4_CEB63FDB:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
eks/network/private-0-routes:
  aws_route_table.network_private-0-routes_C03CB896:
    tags:
      Name: demo-private-0
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/private-1:
  aws_subnet.network_private-1_4188AF2B:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 1)}
    cidr_block: 10.0.32.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: demo-private-1
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/private-1-association:
  aws_route_table_association.network_private-1-association_CA03EA97:
    depends_on:
      - aws_route.network_private-1-ipv4_871F805D
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
    subnet_id: ${aws_subnet.network_private-1_4188AF2B.id}
eks/network/private-1-ipv4:
  aws_route.network_private-1-ipv4_871F805D:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
eks/network/private-1-routes:
  aws_route_table.network_private-1-routes_4F11009D:
    tags:
      Name: demo-private-1
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/private-2:
  aws_subnet.network_private-2_96169D1F:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 2)}
    cidr_block: 10.0.64.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: demo-private-2
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/private-2-association:
  aws_route_table_association.network_private-2-association_2F16635C:
    depends_on:
      - aws_route.network_private-2-ipv4_30A1E55B
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
    subnet_id: ${aws_subnet.network_private-2_96169D1F.id}
eks/network/private-2-ipv4:
  aws_route.network_private-2-ipv4_30A1E55B:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
eks/network/private-2-routes:
  aws_route_table.network_private-2-routes_949E5A88:
    tags:
      Name: demo-private-2
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/public-0:
  aws_subnet.network_public-0_A4E682E0:
    availability_zone: ${aws_subnet.network_private-0_A0649C48.availability_zone}
    cidr_block: 10.0.224.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: demo-public-0
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/public-0-association:
  aws_route_table_association.network_public-0-association_9871BB83:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-0_A4E682E0.id}
eks/network/public-1:
  aws_subnet.network_public-1_8D79547B:
    availability_zone: ${aws_subnet.network_private-1_4188AF2B.availability_zone}
    cidr_block: 10.0.228.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: demo-public-1
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/public-1-association:
  aws_route_table_association.network_public-1-association_7B215F9D:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-1_8D79547B.id}
eks/network/public-2:
  aws_subnet.network_public-2_7452BF82:
    availability_zone: ${aws_subnet.network_private-2_96169D1F.availability_zone}
    cidr_block: 10.0.232.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: demo-public-2
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/public-2-association:
  aws_route_table_association.network_public-2-association_09EB8AF8:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-2_7452BF82.id}
eks/network/public-ipv4:
  aws_route.network_public-ipv4_9A963BD9:
    destination_cidr_block: 0.0.0.0/0
    gateway_id: ${aws_internet_gateway.network_internet_0A851712.id}
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
eks/network/public-routes:
  aws_route_table.network_public-routes_309B7EF4:
    tags:
      Name: demo-public
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
eks/network/vpc:
  aws_vpc.network_vpc_4E8F0223:
    assign_generated_ipv6_cidr_block: false
    cidr_block: 10.0.0.0/16
    enable_dns_hostnames: true
    enable_dns_support: true
    tags:
      Name: demo
