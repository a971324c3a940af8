package eks

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	idp "github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksidentityproviderconfig"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iamopenidconnectprovider"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// IRSA configures the IAM OIDC provider through which service accounts assume roles.
type IRSA struct {
	// Disabled creates no provider. No other field can be set with it. Default: false.
	Disabled bool
	// Audiences are accepted besides "sts.amazonaws.com". Default: none.
	Audiences []string
	// Thumbprints default to none: IAM verifies EKS's issuer by its own trusted roots.
	Thumbprints []string
}

// IdentityProvider lets people sign in to Kubernetes through an OIDC provider.
// EKS can change no field but Tags. It has to remove the provider and add it again, which locks
// its users out meanwhile, so the plan refuses such an edit until you lift a guard.
type IdentityProvider struct {
	// IssuerURL is required. It starts with https:// and is reachable from the internet.
	IssuerURL string
	// ClientID is required: the audience of the tokens.
	ClientID string
	// UsernameClaim defaults to "sub", and UsernamePrefix to the issuer's URL and "#".
	UsernameClaim, UsernamePrefix string
	// GroupsClaim and GroupsPrefix default to none.
	GroupsClaim, GroupsPrefix string
	// RequiredClaims lists claims that a user's ID token must have, each with its value. Default: none.
	RequiredClaims map[string]string
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
}

const (
	maxAudiences   = 99
	maxThumbprints = 5
	maxClaimName   = 63
	maxClaimValue  = 253
)

var thumbprintRule = check.Pattern(`[0-9a-f]{40}`, "a SHA-1 hash in 40 hex digits")

func (o IRSA) check(f check.Field) IRSA {
	if o.Disabled {
		check.Unused(f, o, "when IRSA is disabled: remove it", "Disabled")
	}
	o.Audiences = slices.DeleteFunc(f.Field("Audiences").List(o.Audiences, check.Any), func(a string) bool { return a == role.Audience })
	f.Field("Audiences").AtMost(o.Audiences, maxAudiences)
	o.Thumbprints = f.Field("Thumbprints").List(o.Thumbprints, func(f check.Field, value string) string {
		return thumbprintRule(f, strings.ToLower(strings.ReplaceAll(value, ":", "")))
	})
	f.Field("Thumbprints").AtMost(o.Thumbprints, maxThumbprints)
	return o
}

func (c *Cluster) buildOIDCProvider(options IRSA) {
	if !c.state.IRSA {
		return
	}
	c.OIDCProvider = tf.New(c.state.Home, "oidc", iamopenidconnectprovider.NewIamOpenidConnectProvider,
		&iamopenidconnectprovider.IamOpenidConnectProviderConfig{
			Url:            &c.state.Issuer,
			ClientIdList:   tf.Strings(append([]string{role.Audience}, options.Audiences...)),
			ThumbprintList: tf.Strings(options.Thumbprints),
			Tags:           c.state.Home.TagMap(),
		})
	c.state.OIDCProviderARN = *c.OIDCProvider.Arn()
}

func checkIdentityProviders(f check.Field, providers map[string]IdentityProvider, tags map[string]string) map[string]IdentityProvider {
	if len(providers) > 1 {
		f.Warn("has %d providers; EKS's user guide allows one a cluster", len(providers))
	}
	clean := map[string]IdentityProvider{}
	for _, name := range slices.Sorted(maps.Keys(providers)) {
		entry, p := f.Key(name), providers[name]
		check.EKSName(entry, name)
		p.IssuerURL = entry.Field("IssuerURL").Required(p.IssuerURL, issuerRule, "pass the provider's https URL, as in the iss claim")
		p.ClientID = entry.Field("ClientID").Required(p.ClientID, check.Any, "pass the audience of the provider's tokens")
		p.UsernameClaim = entry.Field("UsernameClaim").Text(p.UsernameClaim, check.Any)
		p.GroupsClaim = entry.Field("GroupsClaim").Text(p.GroupsClaim, check.Any)
		p.UsernamePrefix = entry.Field("UsernamePrefix").Text(p.UsernamePrefix, claimPrefixRule)
		p.GroupsPrefix = entry.Field("GroupsPrefix").Text(p.GroupsPrefix, claimPrefixRule)
		for _, claim := range slices.Sorted(maps.Keys(p.RequiredClaims)) {
			required := entry.Field("RequiredClaims").Key(claim)
			if claim == "" || p.RequiredClaims[claim] == "" {
				required.Fail("needs a name and a value: give both, or remove it")
			}
			required.MaxLength(claim, maxClaimName)
			required.MaxLength(p.RequiredClaims[claim], maxClaimValue)
		}
		entry.Field("Tags").Tags(p.Tags, tags)
		clean[name] = p
	}
	return clean
}

func issuerRule(f check.Field, value string) string {
	switch issuer, err := url.Parse(value); {
	case err != nil || issuer.Scheme != "https" || issuer.Host == "" || issuer.RawQuery != "" || issuer.Fragment != "":
		f.Reject(value, "is not valid: use an https URL without a query")
	case strings.Contains(issuer.Path, "/.well-known/"):
		f.Reject(value, "is the discovery document: remove /.well-known/ and what follows it")
	}
	return value
}

func claimPrefixRule(f check.Field, value string) string {
	if strings.Contains(value, "system:") {
		f.Reject(value, `holds "system:", which EKS refuses: use a prefix such as "oidc:"`)
	}
	return value
}

func (c *Cluster) buildIdentityProviders(providers map[string]IdentityProvider) {
	c.IdentityProviders = map[string]idp.EksIdentityProviderConfig{}
	site := c.state.Home
	for name, p := range providers {
		c.IdentityProviders[name] = tf.New(c.state.Home, "identity-provider-"+name, idp.NewEksIdentityProviderConfig, &idp.EksIdentityProviderConfigConfig{
			ClusterName: &c.state.ID,
			Oidc: &idp.EksIdentityProviderConfigOidc{
				IdentityProviderConfigName: tf.String(name),
				IssuerUrl:                  tf.String(p.IssuerURL),
				ClientId:                   tf.String(p.ClientID),
				UsernameClaim:              tf.String(p.UsernameClaim),
				UsernamePrefix:             tf.String(p.UsernamePrefix),
				GroupsClaim:                tf.String(p.GroupsClaim),
				GroupsPrefix:               tf.String(p.GroupsPrefix),
				RequiredClaims:             tf.Map(p.RequiredClaims),
			},
			Tags: c.state.Home.TagMap(p.Tags),
		})
		// The association restarts the API server, so clients wait for it.
		c.view.BeforeReady(tf.Address(c.IdentityProviders[name]))
		site = site.Following(tf.Address(c.IdentityProviders[name]))
	}
	if len(providers) > 0 {
		guard.New(site, "identity-providers", func(r *guard.Record) { c.requireSameIdentityProviders(r, providers) }, c.state.ARN)
	}
}

// requireSameIdentityProviders lets a provider of another issuer take the place of one, as its users are others.
func (c *Cluster) requireSameIdentityProviders(r *guard.Record, providers map[string]IdentityProvider) {
	for _, name := range slices.Sorted(maps.Keys(providers)) {
		p := providers[name]
		settings := tf.JSON([]any{name, p.ClientID, p.UsernameClaim, p.UsernamePrefix, p.GroupsClaim, p.GroupsPrefix, tf.Merge(p.RequiredClaims)})
		r.RequireUnchanged(c.state.Home.Stack.ID("issuer", p.IssuerURL), settings, "EKS cannot change an identity provider. It has to remove "+name+
			" and add it again, and its users cannot sign in meanwhile, which can be half an hour or more. Undo the edit, or accept that with "+r.Forget()+".")
	}
}
