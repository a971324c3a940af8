package workload

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// EBSCSI is for the controller of the EBS CSI driver v1.64.0: AWS's
// AmazonEBSCSIDriverPolicy, and the use of your keys.
type EBSCSI struct {
	// KeyARNs are the customer managed keys of volumes. Default: none.
	KeyARNs []string
}

func (p EBSCSI) onResources(f check.Field) []iam.Statement {
	return permissions.EncryptVolumes(f.Field("KeyARNs").List(p.KeyARNs, check.KeyInAnyRegion))
}

func (p EBSCSI) needs(f check.Field, _ permissions.Target) permissions.Set {
	set := permissions.EBSCSI()
	set.Statements = p.onResources(f)
	return set
}

// EFSCSI is for the controller of the EFS CSI driver v3.4.1, with EFS file systems:
// AWS's AmazonEFSCSIDriverPolicy. It can delete only the access points that it made.
type EFSCSI struct{}

func (EFSCSI) needs(check.Field, permissions.Target) permissions.Set { return permissions.EFSCSI() }

// MountpointS3 is for the Mountpoint for Amazon S3 CSI driver v2.7.0, or for pods that
// mount with their own credentials. It needs at least one bucket.
type MountpointS3 struct {
	// BucketARNs are general purpose buckets. Default: none.
	BucketARNs []string
	// DirectoryBucketARNs are S3 Express buckets. IAM cannot limit those to a prefix, or allow writing without
	// deleting, so they cannot be combined with Prefix or ReadWrite. Default: none.
	DirectoryBucketARNs []string
	// Prefix narrows access to one folder, such as "models/". If it is a token, its value must end in a slash.
	// Default: whole buckets.
	Prefix string
	// Access defaults to ReadOnly.
	Access Access
	// KeyARNs are the customer managed keys of the objects. Default: none.
	KeyARNs []string
}

// Access is how far a workload may change the objects in a bucket.
type Access string

// The levels of access.
const (
	ReadOnly        Access = "ReadOnly"
	ReadWrite       Access = "ReadWrite"
	ReadWriteDelete Access = "ReadWriteDelete"
)

var (
	// An asterisk or question mark would widen the policy, and CDKTF cannot pass the
	// other characters to the function that joins a prefix to a token list.
	prefixRule = check.Pattern(`[^/*?"\\%${}][^*?"\\%${}]*`, `a folder such as "models/", with no leading slash and none of *?"\%${}`)
	s3ARN      = check.ARN("s3")
)

func bucketRule(f check.Field, value string) string {
	if bucket, _, deeper := strings.Cut(value, "/"); deeper && strings.HasPrefix(value, "arn:") {
		f.Reject(value, "names objects: use %s, and Prefix for a folder", bucket)
	}
	return s3ARN(f, value)
}

func (p MountpointS3) needs(f check.Field, _ permissions.Target) permissions.Set {
	return permissions.Set{Statements: p.onResources(f)}
}

func (p MountpointS3) onResources(f check.Field) []iam.Statement {
	buckets := f.Field("BucketARNs").List(p.BucketARNs, bucketRule)
	directories := f.Field("DirectoryBucketARNs").List(p.DirectoryBucketARNs, check.ARN("s3express", "bucket/"))
	keys := f.Field("KeyARNs").List(p.KeyARNs, check.KeyInAnyRegion)
	access := check.Choice(f.Field("Access"), p.Access, ReadOnly, ReadWrite, ReadWriteDelete)
	prefix := f.Field("Prefix").Text(p.Prefix, func(f check.Field, value string) string {
		// Without its slash, "models" would also open "models-private/".
		return strings.TrimSuffix(prefixRule(f, value), "/") + "/"
	})
	if len(p.BucketARNs)+len(p.DirectoryBucketARNs) == 0 {
		f.Field("BucketARNs").Fail("is required: name the buckets to mount, here or in DirectoryBucketARNs")
	}
	if len(directories) > 0 && (prefix != "" || access == ReadWrite) {
		f.Field("DirectoryBucketARNs").Fail("cannot be narrowed by Prefix or to ReadWrite: list them in a permission without those")
	}

	objectActions, keyActions := []string{"GetObject"}, []string{"Decrypt"}
	session := []iam.Condition{permissions.Equals("s3express:SessionMode", "ReadOnly")}
	if access == ReadWrite || access == ReadWriteDelete {
		objectActions = append(objectActions, "PutObject", "AbortMultipartUpload")
		keyActions, session = append(keyActions, "GenerateDataKey"), nil
	}
	if access == ReadWriteDelete {
		objectActions = append(objectActions, "DeleteObject")
	}
	var inFolder []iam.Condition
	if prefix != "" {
		inFolder = append(inFolder, permissions.Like("s3:prefix", prefix+"*"))
	}
	return slices.Concat(
		permissions.AllowOn("s3", []string{"ListBucket"}, buckets, inFolder...),
		permissions.AllowOn("s3", objectActions, suffixed(buckets, "/"+prefix+"*")),
		permissions.AllowOn("s3express", []string{"CreateSession"}, directories, session...),
		permissions.AllowOn("kms", keyActions, keys, permissions.Via("s3*")),
	)
}

// suffixed appends text to each value, also to each element of a token list.
func suffixed(values []string, suffix string) []string {
	var all []string
	for _, value := range values {
		if token.IsList(value) {
			formatted := cdktf.Fn_Formatlist(new("%s%s"), &[]any{[]string{value}, suffix})
			all = append(all, tf.List(cdktf.Token_AsList(formatted, nil))...)
		} else {
			all = append(all, value+suffix)
		}
	}
	return all
}
