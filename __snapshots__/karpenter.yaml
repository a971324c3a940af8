# A snapshot of a CDKTF app, by construct path. UPDATE_SNAPS=true go test rewrites it.
karpenter:
  locals:
    cluster__eks_access-forms-hashes_59D00403: '${{for address, value in local.cluster__eks_access-forms-values_03905C36 : address => sha256(value)}}'
    cluster__eks_access-forms-values_03905C36:
      aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1: ${aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.principal_arn}
      aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1: ${aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.principal_arn} AmazonEKSClusterAdminPolicy
    cluster__eks_role-entries-hashes_895AB9F9: '${{for address, value in local.cluster__eks_role-entries-values_5440F032 : address => sha256(value)}}'
    cluster__eks_role-entries-values_5440F032:
      aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466: ${aws_iam_role.karpenter_node-role_B68B5979.arn}
    cluster_control-plane-zones_13912847:
      - ${aws_subnet.network_private-0_A0649C48.availability_zone}
      - ${aws_subnet.network_private-1_4188AF2B.availability_zone}
      - ${aws_subnet.network_private-2_96169D1F.availability_zone}
  provider:
    aws:
      - region: us-east-1
    helm:
      - alias: karpenter_ef6ced35
        kubernetes:
          cluster_ca_certificate: ${base64decode(aws_eks_cluster.cluster_A4C38409.certificate_authority[0].data)}
          exec:
            api_version: client.authentication.k8s.io/v1beta1
            args:
              - eks
              - get-token
              - --output
              - json
              - --region
              - us-east-1
              - --cluster-name
              - ${aws_eks_cluster.cluster_A4C38409.id}
            command: aws
          host: ${aws_eks_cluster.cluster_A4C38409.endpoint}
  terraform:
    backend:
      local:
        path: terraform.karpenter.tfstate
    required_providers:
      aws:
        source: aws
        version: '>= 6.28, < 7.0'
      helm:
        source: hashicorp/helm
        version: '>= 3.0, < 4.0'
  variable:
    deployer_cidr:
      type: string
karpenter/_eks-guards/owners:
  terraform_data._eks-guards_owners_99692C67:
    input:
      name--data-aws_iam_session_context-_eks-lookups_caller-role_278DDC37-is-8b89017c-here: set
      name-coredns-ff7ff67d: cluster
      name-coredns-ff7ff67d-here: set
      name-coredns-ff7ff67d-now: cluster
      name-elastic-f0a89cff: cluster
      name-elastic-f0a89cff-now: cluster
      name-karpenter-c38a9d9f: karpenter
      name-karpenter-c38a9d9f-here: set
      name-karpenter-c38a9d9f-now: karpenter
      name-karpenter-crd-c38a9d9f: karpenter
      name-karpenter-crd-c38a9d9f-here: set
      name-karpenter-crd-c38a9d9f-now: karpenter
      name-karpenter-elastic-e66f0ad4: karpenter
      name-karpenter-elastic-e66f0ad4-now: karpenter
      name-karpenter-nodes-c38a9d9f: karpenter
      name-karpenter-nodes-c38a9d9f-here: set
      name-karpenter-nodes-c38a9d9f-now: karpenter
      name-kube-system-karpenter-2ebf865e-eb65819d: karpenter
      name-kube-system-karpenter-2ebf865e-eb65819d-here: set
      name-kube-system-karpenter-2ebf865e-eb65819d-now: karpenter
    lifecycle:
      ignore_changes:
        - input.name-coredns-ff7ff67d
        - input.name-elastic-f0a89cff
        - input.name-karpenter-c38a9d9f
        - input.name-karpenter-crd-c38a9d9f
        - input.name-karpenter-elastic-e66f0ad4
        - input.name-karpenter-nodes-c38a9d9f
        - input.name-kube-system-karpenter-2ebf865e-eb65819d
      postcondition:
        - condition: ${self.input.name-coredns-ff7ff67d == self.input.name-coredns-ff7ff67d-now}
          error_message: cluster has the add-on "coredns", which was deployed by ${self.input.name-coredns-ff7ff67d}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-elastic-f0a89cff == self.input.name-elastic-f0a89cff-now}
          error_message: cluster has a cluster named "elastic", which was deployed by ${self.input.name-elastic-f0a89cff}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-c38a9d9f == self.input.name-karpenter-c38a9d9f-now}
          error_message: karpenter has a Helm release named "karpenter", which was deployed by ${self.input.name-karpenter-c38a9d9f}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-crd-c38a9d9f == self.input.name-karpenter-crd-c38a9d9f-now}
          error_message: karpenter has a Helm release named "karpenter-crd", which was deployed by ${self.input.name-karpenter-crd-c38a9d9f}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-elastic-e66f0ad4 == self.input.name-karpenter-elastic-e66f0ad4-now}
          error_message: karpenter has a queue named "karpenter-elastic", which was deployed by ${self.input.name-karpenter-elastic-e66f0ad4}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-nodes-c38a9d9f == self.input.name-karpenter-nodes-c38a9d9f-now}
          error_message: karpenter has a Helm release named "karpenter-nodes", which was deployed by ${self.input.name-karpenter-nodes-c38a9d9f}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-kube-system-karpenter-2ebf865e-eb65819d == self.input.name-kube-system-karpenter-2ebf865e-eb65819d-now}
          error_message: karpenter has a role for the service account "kube-system/karpenter", which was deployed by ${self.input.name-kube-system-karpenter-2ebf865e-eb65819d}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
karpenter/_eks-lookups/addon-coredns-1-35-b6432b05:
  data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA:
    addon_name: coredns
    kubernetes_version: "1.35"
    most_recent: true
karpenter/_eks-lookups/addon-eks-pod-identity-agent-1-35-8cc01414:
  data.aws_eks_addon_version._eks-lookups_addon-eks-pod-identity-agent-1-35-8cc01414_CDC382CF:
    addon_name: eks-pod-identity-agent
    kubernetes_version: "1.35"
    most_recent: true
karpenter/_eks-lookups/addon-kube-proxy-1-35-06e14084:
  data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A:
    addon_name: kube-proxy
    kubernetes_version: "1.35"
    most_recent: true
karpenter/_eks-lookups/addon-vpc-cni-1-35-ad80a341:
  data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25:
    addon_name: vpc-cni
    kubernetes_version: "1.35"
    most_recent: true
karpenter/_eks-lookups/caller:
  data.aws_caller_identity._eks-lookups_caller_8D73FA1A: {}
karpenter/_eks-lookups/caller-role:
  data.aws_iam_session_context._eks-lookups_caller-role_278DDC37:
    arn: ${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.arn}
karpenter/_eks-lookups/nodes-elastic-elastic-system:
  data.aws_instances._eks-lookups_nodes-elastic-elastic-system_3D65079F:
    filter:
      - name: tag-key
        values:
          - kubernetes.io/cluster/elastic
      - name: tag:Name
        values:
          - elastic-system
    instance_state_names:
      - pending
      - running
karpenter/_eks-lookups/release-AL2023_ARM_64_STANDARD-1-35-050ab117:
  data.aws_ssm_parameter._eks-lookups_release-AL2023_ARM_64_STANDARD-1-35-050ab117_5EDBA2C5:
    name: /aws/service/eks/optimized-ami/1.35/amazon-linux-2023/arm64/standard/recommended/release_version
karpenter/_eks-lookups/zones-3:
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
karpenter/_eks-protection/elastic:
  terraform_data._eks-protection_elastic_341AB72B:
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
karpenter/_eks-protection/elastic_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props:
  terraform_data._eks-protection_elastic_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props_1EB8B635:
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
karpenter/_eks-protection/elastic_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster:
  terraform_data._eks-protection_elastic_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster_27BE0C82:
    depends_on:
      - aws_eks_cluster.cluster_A4C38409
    for_each:
      vpc: ${aws_vpc.network_vpc_4E8F0223.id}
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${each.value}
karpenter/cluster/_eks/access-creator/AmazonEKSClusterAdminPolicy:
  aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1:
    access_scope:
      type: cluster
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      ignore_changes:
        - policy_arn
      replace_triggered_by:
        - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.access_entry_arn
    policy_arn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy
    principal_arn: ${aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.principal_arn}
karpenter/cluster/_eks/access-creator/entry:
  aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    lifecycle:
      ignore_changes:
        - principal_arn
    principal_arn: ${data.aws_iam_session_context._eks-lookups_caller-role_278DDC37.issuer_arn}
    tags:
      team: platform
    type: STANDARD
karpenter/cluster/_eks/access-forms:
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
karpenter/cluster/_eks/access-history:
  terraform_data.cluster__eks_access-history_5E28DFE5:
    input:
      access-creator: default username
      access-creator-policies: AmazonEKSClusterAdminPolicy
    lifecycle:
      ignore_changes:
        - input.access-creator
karpenter/cluster/_eks/access-karpenter-node-role-8f484add/entry:
  aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      create_before_destroy: true
    principal_arn: ${aws_iam_role.karpenter_node-role_B68B5979.arn}
    tags:
      team: platform
    type: EC2_LINUX
karpenter/cluster/_eks/access-karpenter-node-role-8f484add/type-guard:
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
karpenter/cluster/_eks/access-scopes:
  terraform_data.cluster__eks_access-scopes_51E0F298:
    input:
      policy-a65885fb: ${plantimestamp()}
      policy-a65885fb-e3b0c442: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.policy-a65885fb
        - input.policy-a65885fb-e3b0c442
      postcondition:
        - condition: ${!(terraform_data.cluster__eks_cluster-updated_303ED970.input.at == plantimestamp()) || alltrue([!(self.input.policy-a65885fb-e3b0c442 == plantimestamp()) || (self.input.policy-a65885fb == plantimestamp())])}
          error_message: This deploy updates the cluster and also changes the namespaces of an access policy. Terraform would revoke that policy until the update ends, and for good if it fails. Deploy the two changes one after the other, in either order.
karpenter/cluster/_eks/addon-coredns/addon:
  aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C:
    addon_name: coredns
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_eks_node_group.system_group_2407C740
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
    tags:
      team: platform
karpenter/cluster/_eks/addon-eks-pod-identity-agent/addon:
  aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C:
    addon_name: eks-pod-identity-agent
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-eks-pod-identity-agent-1-35-8cc01414_CDC382CF.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
    tags:
      team: platform
karpenter/cluster/_eks/addon-kube-proxy/addon:
  aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7:
    addon_name: kube-proxy
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
    tags:
      team: platform
karpenter/cluster/_eks/addon-vpc-cni/addon:
  aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826:
    addon_name: vpc-cni
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
    tags:
      team: platform
karpenter/cluster/_eks/cluster-updated:
  terraform_data.cluster__eks_cluster-updated_303ED970:
    input:
      at: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.at
      replace_triggered_by:
        - aws_eks_cluster.cluster_A4C38409
karpenter/cluster/_eks/cni-role:
  terraform_data.cluster__eks_cni-role_C27C64E5:
    input:
      node-roles: 02a47eaa 3e27f343
      node-roles-now: 02a47eaa 3e27f343
      on-nodes: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.node-roles
        - input.on-nodes
      postcondition:
        - condition: '${!(self.input.on-nodes == plantimestamp()) || alltrue([for id in split(" ", self.input.node-roles) : id == "" || contains(split(" ", self.input.node-roles-now), id)])}'
          error_message: vpc-cni would lose its own role while a role of nodes is replaced or removed. The old nodes would have no permissions for it until they go. Deploy the two changes one after the other, in either order.
karpenter/cluster/_eks/identities:
  terraform_data.cluster__eks_identities_7E160B4E:
    input:
      account-kube-system-karpenter: PodIdentity
    lifecycle:
      ignore_changes:
        - input.account-kube-system-karpenter
      postcondition:
        - condition: ${self.input.account-kube-system-karpenter == "PodIdentity"}
          error_message: A Fargate profile has come or gone, so karpenter/karpenter would change to PodIdentity, and its running pods would lose their credentials. Set its Identity to iam.PodIdentity to go ahead. Then give the service account the annotation eks.amazonaws.com/role-arn if that is IRSA, or remove it if not, and restart the pods.
karpenter/cluster/_eks/karpenter-path:
  terraform_data.cluster__eks_karpenter-path_583CFFCE:
    input:
      value: karpenter
      value-now: karpenter
    lifecycle:
      ignore_changes:
        - input.value
      postcondition:
        - condition: ${self.input.value == self.input.value-now}
          error_message: Karpenter was deployed as ${self.input.value}. Under another id or scope it would be reinstalled, which ends all of its nodes. Move it back. If you have moved its resources in the state yourself, run `terraform state rm terraform_data.cluster__eks_karpenter-path_583CFFCE`.
karpenter/cluster/_eks/last-step:
  terraform_data.cluster__eks_last-step_09DB3F00:
    depends_on:
      - terraform_data.cluster_ready_C72153B4
    input: dcb7c3b9
karpenter/cluster/_eks/managed-nodes/aws-policies:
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
karpenter/cluster/_eks/managed-nodes/role:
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
    name_prefix: elastic-managed-
    tags:
      team: platform
karpenter/cluster/_eks/node-hold:
  terraform_data.cluster__eks_node-hold_566B6C68:
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
    for_each:
      aws_iam_role.cluster__eks_managed-nodes_role_E7296620: ""
    lifecycle:
      create_before_destroy: true
karpenter/cluster/_eks/role-entries:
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
karpenter/cluster/access-ready:
  terraform_data.cluster_access-ready_3079B64B:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1
    input: ${aws_eks_cluster.cluster_A4C38409.id}
karpenter/cluster/cluster:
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
    name: elastic
    role_arn: ${aws_iam_role.cluster_role_219ADFAC.arn}
    storage_config:
      block_storage:
        enabled: false
    tags:
      team: platform
    upgrade_policy:
      support_type: EXTENDED
    version: "1.35"
    vpc_config:
      endpoint_private_access: true
      endpoint_public_access: true
      public_access_cidrs:
        - ${var.deployer_cidr}
      security_group_ids:
        - ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
      subnet_ids:
        - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
        - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
        - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    zonal_shift_config:
      enabled: false
karpenter/cluster/control-plane-security/group:
  aws_security_group.cluster_control-plane-security_group_292B2E08:
    description: EKS control plane
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-elastic-cluster-
    tags:
      Name: elastic-cluster
      team: platform
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/cluster/control-plane-security/in-tcp-443-nodes:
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
    tags:
      team: platform
    to_port: 443
karpenter/cluster/fixed-settings:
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
        - condition: ${!((self.input.nodes-- == plantimestamp()) && !(self.input.since == plantimestamp()))}
          error_message: Another Name or Description replaces the node security group, and the apply cannot wait for self-managed nodes, for Karpenter's or for those of another stack. Until they are replaced, the running nodes would be cut off from the API or from the new nodes. Undo the edit, or accept that outage with `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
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
karpenter/cluster/key:
  aws_kms_key.cluster_key_D00E14E1:
    description: Secrets of the EKS cluster elastic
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
    tags:
      team: platform
karpenter/cluster/key-alias:
  aws_kms_alias.cluster_key-alias_8C4CED73:
    name: alias/eks/elastic
    target_key_id: ${aws_kms_key.cluster_key_D00E14E1.key_id}
karpenter/cluster/key-guard:
  terraform_data.cluster_key-guard_C7B3EBB9:
    input: created
    lifecycle:
      ignore_changes:
        - input
      postcondition:
        - condition: ${self.input == "created"}
          error_message: EKS cannot change a cluster's encryption key. Put Encryption back as it was, or create a new cluster.
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
karpenter/cluster/logs:
  aws_cloudwatch_log_group.cluster_logs_1669D170:
    name: /aws/eks/elastic/cluster
    retention_in_days: 90
    tags:
      team: platform
karpenter/cluster/logs-guard:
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
      - elastic
karpenter/cluster/node-security/group:
  aws_security_group.cluster_node-security_group_E7ED2FBC:
    description: EKS nodes
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-elastic-node-
    tags:
      Name: elastic-node
      kubernetes.io/cluster/elastic: owned
      team: platform
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/cluster/node-security/in-all-self:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F:
    description: Between nodes and their pods
    ip_protocol: "-1"
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
karpenter/cluster/node-security/in-tcp-443-control-plane:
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
    tags:
      team: platform
    to_port: 443
karpenter/cluster/node-security/in-tcp-4443-control-plane:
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
    tags:
      team: platform
    to_port: 4443
karpenter/cluster/node-security/in-tcp-6443-control-plane:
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
    tags:
      team: platform
    to_port: 6443
karpenter/cluster/node-security/in-tcp-8443-control-plane:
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
    tags:
      team: platform
    to_port: 8443
karpenter/cluster/node-security/in-tcp-9443-control-plane:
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
    tags:
      team: platform
    to_port: 9443
karpenter/cluster/node-security/in-tcp-10250-control-plane:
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
    tags:
      team: platform
    to_port: 10250
karpenter/cluster/node-security/in-tcp-10251-control-plane:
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
    tags:
      team: platform
    to_port: 10251
karpenter/cluster/node-security/out-all-0-0-0-0-0-84f4c837:
  aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4:
    cidr_ipv4: 0.0.0.0/0
    description: All outbound traffic
    ip_protocol: "-1"
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
karpenter/cluster/oidc:
  aws_iam_openid_connect_provider.cluster_oidc_E9345939:
    client_id_list:
      - sts.amazonaws.com
    tags:
      team: platform
    url: ${aws_eks_cluster.cluster_A4C38409.identity[0].oidc[0].issuer}
karpenter/cluster/primary-security-tags:
  aws_ec2_tag.cluster_primary-security-tags_A585D6B8:
    for_each:
      team: platform
    key: ${each.key}
    resource_id: ${aws_eks_cluster.cluster_A4C38409.vpc_config[0].cluster_security_group_id}
    value: ${each.value}
karpenter/cluster/ready:
  terraform_data.cluster_ready_C72153B4:
    depends_on:
      - aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12
      - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1
      - aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C
      - aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_eks_node_group.system_group_2407C740
      - aws_eks_pod_identity_association.karpenter_association_4169B463
      - aws_iam_policy.karpenter_role_policy-instances_258FBBF4
      - aws_iam_policy.karpenter_role_policy-support_C8222C3D
      - aws_iam_role.cluster__eks_managed-nodes_role_E7296620
      - aws_iam_role.cluster_role_219ADFAC
      - aws_iam_role.karpenter_node-role_B68B5979
      - aws_iam_role.karpenter_role_95D7A301
      - aws_iam_role_policy.cluster_role_required_3280A3A4
      - aws_iam_role_policy.karpenter_role_required_3181F645
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
      - helm_release.karpenter_controller_EC2FE313
      - helm_release.karpenter_crds_451AD64B
      - helm_release.karpenter_nodes_0D5C4FC0
      - terraform_data.cluster__eks_node-hold_566B6C68
      - terraform_data.cluster_access-ready_3079B64B
karpenter/cluster/role/aws-policies:
  aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07:
    for_each:
      AmazonEKSClusterPolicy: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
karpenter/cluster/role/required:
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
karpenter/cluster/role/role:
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
    name_prefix: elastic-cluster-
    tags:
      team: platform
karpenter/cluster/version-guard:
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
karpenter/karpenter/association:
  aws_eks_pod_identity_association.karpenter_association_4169B463:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_iam_role_policy.karpenter_role_required_3181F645
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
    namespace: kube-system
    role_arn: ${aws_iam_role.karpenter_role_95D7A301.arn}
    service_account: karpenter
    tags:
      team: platform
karpenter/karpenter/controller:
  helm_release.karpenter_controller_EC2FE313:
    chart: karpenter
    depends_on:
      - aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C
      - aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_eks_pod_identity_association.karpenter_association_4169B463
      - aws_iam_role_policy.karpenter_role_required_3181F645
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
      - helm_release.karpenter_crds_451AD64B
    lifecycle:
      ignore_changes:
        - replace
    max_history: 10
    name: karpenter
    namespace: kube-system
    provider: helm.karpenter_ef6ced35
    replace: true
    repository: oci://public.ecr.aws/karpenter
    skip_crds: true
    timeout: 900
    values:
      - controller:
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
        dnsPolicy: Default
        replicas: 2
        serviceAccount:
          name: karpenter
        settings:
          clusterEndpoint: ${aws_eks_cluster.cluster_A4C38409.endpoint}
          clusterName: ${aws_eks_cluster.cluster_A4C38409.id}
          interruptionQueue: ${aws_sqs_queue.karpenter_queue_0EDB470C.name}
          isolatedVPC: false
    version: 1.14.1
    wait: true
karpenter/karpenter/crds:
  helm_release.karpenter_crds_451AD64B:
    chart: karpenter-crd
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1
      - aws_eks_node_group.system_group_2407C740
      - terraform_data.cluster_access-ready_3079B64B
    lifecycle:
      ignore_changes:
        - replace
    max_history: 10
    name: karpenter-crd
    namespace: kube-system
    provider: helm.karpenter_ef6ced35
    replace: true
    repository: oci://public.ecr.aws/karpenter
    timeout: 900
    version: 1.14.1
    wait: true
karpenter/karpenter/events:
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
    name_prefix: karpenter-elastic-
    tags:
      team: platform
karpenter/karpenter/events-to-queue:
  aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12:
    arn: ${aws_sqs_queue.karpenter_queue_0EDB470C.arn}
    rule: ${aws_cloudwatch_event_rule.karpenter_events_CCAA0CAB.name}
    target_id: karpenter
karpenter/karpenter/node-role/aws-policies:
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
karpenter/karpenter/node-role/role:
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
    name_prefix: elastic-karpenter-node-
    tags:
      team: platform
karpenter/karpenter/nodes:
  helm_release.karpenter_nodes_0D5C4FC0:
    chart: ./assets/karpenter_nodes-chart_2DECCD38/D43724153D1D03527AB13065015E0118
    depends_on:
      - helm_release.karpenter_controller_EC2FE313
    lifecycle:
      ignore_changes:
        - replace
    max_history: 10
    name: karpenter-nodes
    namespace: kube-system
    provider: helm.karpenter_ef6ced35
    replace: true
    timeout: 900
    values:
      - manifests:
          - apiVersion: karpenter.k8s.aws/v1
            kind: EC2NodeClass
            metadata:
              name: bottlerocket
            spec:
              amiFamily: Bottlerocket
              amiSelectorTerms:
                - alias: bottlerocket@latest
              blockDeviceMappings:
                - deviceName: /dev/xvda
                  ebs:
                    deleteOnTermination: true
                    encrypted: true
                    volumeSize: 4Gi
                    volumeType: gp3
                - deviceName: /dev/xvdb
                  ebs:
                    deleteOnTermination: true
                    encrypted: true
                    volumeSize: 100Gi
                    volumeType: gp3
              role: ${aws_iam_role.karpenter_node-role_B68B5979.name}
              securityGroupSelectorTerms:
                - id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
              subnetSelectorTerms:
                - id: ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
                - id: ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
                - id: ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
              tags:
                team: platform
          - apiVersion: karpenter.k8s.aws/v1
            kind: EC2NodeClass
            metadata:
              name: default
            spec:
              amiFamily: AL2023
              amiSelectorTerms:
                - alias: al2023@latest
              role: ${aws_iam_role.karpenter_node-role_B68B5979.name}
              securityGroupSelectorTerms:
                - id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
              subnetSelectorTerms:
                - id: ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
                - id: ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
                - id: ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
              tags:
                team: platform
          - apiVersion: karpenter.sh/v1
            kind: NodePool
            metadata:
              name: batch
            spec:
              disruption:
                budgets:
                  - nodes: 25%
                consolidateAfter: 1m
                consolidationPolicy: WhenEmptyOrUnderutilized
              limits:
                cpu: "200"
              template:
                spec:
                  nodeClassRef:
                    group: karpenter.k8s.aws
                    kind: EC2NodeClass
                    name: bottlerocket
                  requirements:
                    - key: karpenter.sh/capacity-type
                      operator: In
                      values:
                        - spot
                        - on-demand
                    - key: kubernetes.io/arch
                      operator: In
                      values:
                        - amd64
                        - arm64
                    - key: kubernetes.io/os
                      operator: In
                      values:
                        - linux
                    - key: karpenter.k8s.aws/instance-category
                      operator: In
                      values:
                        - c
                        - m
                        - r
                    - key: karpenter.k8s.aws/instance-generation
                      operator: Gt
                      values:
                        - "2"
                  taints:
                    - effect: NoSchedule
                      key: example.com/batch
          - apiVersion: karpenter.sh/v1
            kind: NodePool
            metadata:
              name: default
            spec:
              disruption:
                consolidateAfter: 1m
                consolidationPolicy: WhenEmptyOrUnderutilized
              limits:
                cpu: "1000"
              template:
                spec:
                  nodeClassRef:
                    group: karpenter.k8s.aws
                    kind: EC2NodeClass
                    name: default
                  requirements:
                    - key: karpenter.sh/capacity-type
                      operator: In
                      values:
                        - on-demand
                    - key: kubernetes.io/os
                      operator: In
                      values:
                        - linux
                    - key: kubernetes.io/arch
                      operator: In
                      values:
                        - amd64
                    - key: karpenter.k8s.aws/instance-category
                      operator: In
                      values:
                        - c
                        - m
                        - r
                    - key: karpenter.k8s.aws/instance-generation
                      operator: Gt
                      values:
                        - "2"
    version: 1.0.0
    wait: true
karpenter/karpenter/nodes-guard:
  terraform_data.karpenter_nodes-guard_5D7EC1A0:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
    input:
      pool-4bb24efc: ${plantimestamp()}
      pool-37a8eec1: ${plantimestamp()}
      pool-place-1: ${plantimestamp()}
      pool-place-2: ${plantimestamp()}
      profile: unset
      role: /elastic-karpenter-node-
      role-now: /elastic-karpenter-node-
      windows-classes: unset
    lifecycle:
      ignore_changes:
        - input.pool-37a8eec1
        - input.pool-4bb24efc
        - input.pool-place-1
        - input.pool-place-2
        - input.profile
        - input.role
        - input.windows-classes
      postcondition:
        - condition: ${self.input.role == self.input.role-now}
          error_message: Karpenter's nodes would lose their role, as its name, path or ARN has changed. First remove the pools that use it, and wait until their nodes are gone. Then run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`, and deploy this.
        - condition: ${!(self.input.profile == "set")}
          error_message: Karpenter's nodes would lose their instance profile, as InstanceProfile is no longer set. First remove the pools that use it, and wait until their nodes are gone. Then run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`, and deploy this.
        - condition: '${!(((self.input.pool-4bb24efc == plantimestamp()) ? 1 : 0) + ((self.input.pool-37a8eec1 == plantimestamp()) ? 1 : 0) > ((self.input.pool-place-1 == plantimestamp()) ? 1 : 0) + ((self.input.pool-place-2 == plantimestamp()) ? 1 : 0))}'
          error_message: A pool would be deleted as another is created, and Karpenter would drain all of its nodes at once, before the new pool has any. Add the new pool, deploy, and move the pods to it. Then remove the old one. If it has no nodes, run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`.
        - condition: ${!(self.input.windows-classes == "set")}
          error_message: Karpenter's Windows nodes would lose their role along with their class. Set Windows in karpenter.Props for this deploy, and remove it once those nodes are gone.
    triggers_replace:
      - ${aws_eks_cluster.cluster_A4C38409.arn}
karpenter/karpenter/queue:
  aws_sqs_queue.karpenter_queue_0EDB470C:
    message_retention_seconds: 300
    name: karpenter-elastic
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
    tags:
      team: platform
karpenter/karpenter/role/attach-instances:
  aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30:
    lifecycle:
      create_before_destroy: true
    policy_arn: ${aws_iam_policy.karpenter_role_policy-instances_258FBBF4.arn}
    role: ${aws_iam_role.karpenter_role_95D7A301.name}
karpenter/karpenter/role/attach-support:
  aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B:
    lifecycle:
      create_before_destroy: true
    policy_arn: ${aws_iam_policy.karpenter_role_policy-support_C8222C3D.arn}
    role: ${aws_iam_role.karpenter_role_95D7A301.name}
karpenter/karpenter/role/policy-instances:
  aws_iam_policy.karpenter_role_policy-instances_258FBBF4:
    lifecycle:
      create_before_destroy: true
    name_prefix: elastic-karpenter-instances-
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
              aws:ResourceTag/kubernetes.io/cluster/elastic: owned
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
              aws:RequestTag/eks:eks-cluster-name: elastic
              aws:RequestTag/kubernetes.io/cluster/elastic: owned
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
              aws:RequestTag/eks:eks-cluster-name: elastic
              aws:RequestTag/kubernetes.io/cluster/elastic: owned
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
              aws:ResourceTag/kubernetes.io/cluster/elastic: owned
            StringEqualsIfExists:
              aws:RequestTag/eks:eks-cluster-name: elastic
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource: arn:aws:ec2:us-east-1:*:instance/*
        - Action:
            - ec2:TerminateInstances
            - ec2:DeleteLaunchTemplate
          Condition:
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/elastic: owned
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1:*:instance/*
            - arn:aws:ec2:us-east-1:*:launch-template/*
      Version: "2012-10-17"
    tags:
      team: platform
karpenter/karpenter/role/policy-support:
  aws_iam_policy.karpenter_role_policy-support_C8222C3D:
    lifecycle:
      create_before_destroy: true
    name_prefix: elastic-karpenter-support-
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
              aws:RequestTag/eks:eks-cluster-name: elastic
              aws:RequestTag/kubernetes.io/cluster/elastic: owned
              aws:RequestTag/topology.kubernetes.io/region: us-east-1
            StringLike:
              aws:RequestTag/karpenter.k8s.aws/ec2nodeclass: '*'
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action: iam:TagInstanceProfile
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: elastic
              aws:RequestTag/kubernetes.io/cluster/elastic: owned
              aws:RequestTag/topology.kubernetes.io/region: us-east-1
              aws:ResourceTag/kubernetes.io/cluster/elastic: owned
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
              aws:ResourceTag/kubernetes.io/cluster/elastic: owned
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
          Resource: ${jsonencode("${""}arn:aws:eks:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:cluster/elastic")}
        - Action: arc-zonal-shift:GetManagedResource
          Condition:
            StringEquals:
              arc-zonal-shift:ResourceIdentifier: ${jsonencode("${""}arn:aws:eks:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:cluster/elastic")}
          Effect: Allow
          Resource: '*'
        - Action:
            - sqs:DeleteMessage
            - sqs:GetQueueUrl
            - sqs:ReceiveMessage
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:sqs:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:karpenter-elastic")}
      Version: "2012-10-17"
    tags:
      team: platform
karpenter/karpenter/role/required:
  aws_iam_role_policy.karpenter_role_required_3181F645:
    lifecycle:
      create_before_destroy: true
    name: required
    policy:
      Statement:
        - Action: iam:CreateServiceLinkedRole
          Condition:
            StringEquals:
              iam:AWSServiceName: spot.amazonaws.com
          Effect: Allow
          Resource: '*'
      Version: "2012-10-17"
    role: ${aws_iam_role.karpenter_role_95D7A301.name}
karpenter/karpenter/role/role:
  aws_iam_role.karpenter_role_95D7A301:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: elastic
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
    name_prefix: elastic-karpenter-
    tags:
      team: platform
karpenter/network/default-security:
  aws_default_security_group.network_default-security_AF850A44:
    tags:
      Name: network-default
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/network/endpoint-s3:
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
karpenter/network/internet:
  aws_internet_gateway.network_internet_0A851712:
    tags:
      Name: network
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/network/nat-0:
  aws_nat_gateway.network_nat-0_D2F55FEE:
    allocation_id: ${aws_eip.network_nat-0-address_AFC5980F.id}
    subnet_id: ${aws_route_table_association.network_public-0-association_9871BB83.subnet_id}
    tags:
      Name: network-nat-0
karpenter/network/nat-0-address:
  aws_eip.network_nat-0-address_AFC5980F:
    domain: vpc
    lifecycle:
      create_before_destroy: true
    tags:
      Name: network-nat-0
karpenter/network/nat-guard:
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
karpenter/network/private-0:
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
karpenter/network/private-0-association:
  aws_route_table_association.network_private-0-association_9499BF76:
    depends_on:
      - aws_route.network_private-0-ipv4_CEB63FDB
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
    subnet_id: ${aws_subnet.network_private-0_A0649C48.id}
karpenter/network/private-0-ipv4:
  aws_route.network_private-0-ipv4_CEB63FDB:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
karpenter/network/private-0-routes:
  aws_route_table.network_private-0-routes_C03CB896:
    tags:
      Name: network-private-0
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/network/private-1:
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
karpenter/network/private-1-association:
  aws_route_table_association.network_private-1-association_CA03EA97:
    depends_on:
      - aws_route.network_private-1-ipv4_871F805D
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
    subnet_id: ${aws_subnet.network_private-1_4188AF2B.id}
karpenter/network/private-1-ipv4:
  aws_route.network_private-1-ipv4_871F805D:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
karpenter/network/private-1-routes:
  aws_route_table.network_private-1-routes_4F11009D:
    tags:
      Name: network-private-1
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/network/private-2:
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
karpenter/network/private-2-association:
  aws_route_table_association.network_private-2-association_2F16635C:
    depends_on:
      - aws_route.network_private-2-ipv4_30A1E55B
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
    subnet_id: ${aws_subnet.network_private-2_96169D1F.id}
karpenter/network/private-2-ipv4:
  aws_route.network_private-2-ipv4_30A1E55B:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
karpenter/network/private-2-routes:
  aws_route_table.network_private-2-routes_949E5A88:
    tags:
      Name: network-private-2
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/network/public-0:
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
karpenter/network/public-0-association:
  aws_route_table_association.network_public-0-association_9871BB83:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-0_A4E682E0.id}
karpenter/network/public-1:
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
karpenter/network/public-1-association:
  aws_route_table_association.network_public-1-association_7B215F9D:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-1_8D79547B.id}
karpenter/network/public-2:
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
karpenter/network/public-2-association:
  aws_route_table_association.network_public-2-association_09EB8AF8:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-2_7452BF82.id}
karpenter/network/public-ipv4:
  aws_route.network_public-ipv4_9A963BD9:
    destination_cidr_block: 0.0.0.0/0
    gateway_id: ${aws_internet_gateway.network_internet_0A851712.id}
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
karpenter/network/public-routes:
  aws_route_table.network_public-routes_309B7EF4:
    tags:
      Name: network-public
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
karpenter/network/vpc:
  aws_vpc.network_vpc_4E8F0223:
    assign_generated_ipv6_cidr_block: false
    cidr_block: 10.0.0.0/16
    enable_dns_hostnames: true
    enable_dns_support: true
    tags:
      Name: network
karpenter/system/group:
  aws_eks_node_group.system_group_2407C740:
    ami_type: AL2023_ARM_64_STANDARD
    capacity_type: ON_DEMAND
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - terraform_data.cluster__eks_node-hold_566B6C68
    instance_types:
      - m7g.large
    launch_template:
      id: ${aws_launch_template.system_template_8302B471.id}
      version: ${aws_launch_template.system_template_8302B471.latest_version}
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - node_group_name_prefix
        - scaling_config[0].desired_size
      postcondition:
        - condition: ${self.scaling_config[0].min_size <= self.scaling_config[0].desired_size && self.scaling_config[0].desired_size <= self.scaling_config[0].max_size}
          error_message: The group's live size is ${self.scaling_config[0].desired_size}, and EKS refuses a Size.Min above it or a Size.Max below it. Scale the group first, or set Size.Enforced for one deploy, which takes it to Size.Desired.
    node_group_name_prefix: system-
    node_repair_config:
      enabled: false
    node_role_arn: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.arn}
    release_version: ${data.aws_ssm_parameter._eks-lookups_release-AL2023_ARM_64_STANDARD-1-35-050ab117_5EDBA2C5.insecure_value}
    scaling_config:
      desired_size: ${min(3, max(2, length(data.aws_instances._eks-lookups_nodes-elastic-elastic-system_3D65079F.ids)))}
      max_size: 3
      min_size: 2
    subnet_ids:
      - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
      - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
      - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    tags:
      team: platform
    taint:
      - effect: NO_SCHEDULE
        key: CriticalAddonsOnly
        value: "true"
    update_config:
      max_unavailable_percentage: 33
      update_strategy: DEFAULT
    version: ${aws_eks_cluster.cluster_A4C38409.version}
karpenter/system/template:
  aws_launch_template.system_template_8302B471:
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
    name_prefix: elastic-system-node-
    tag_specifications:
      - resource_type: instance
        tags:
          Name: elastic-system
          team: platform
      - resource_type: volume
        tags:
          Name: elastic-system
          team: platform
      - resource_type: network-interface
        tags:
          Name: elastic-system
          team: platform
    tags:
      team: platform
    update_default_version: true
    vpc_security_group_ids:
      - ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
