package access_test

// findingRows ask a household's search, map and people for what only the owner may know. The secrets are looked for in each answer.
var findingRows = []row{
	may(users|reading, "searchMedia", JSON{"household": true}),
	may(users|reading, "searchMedia", JSON{"household": true, "withoutMine": true, "stacked": true, "q": "secret"}),
	may(users|reading, "searchMedia", JSON{"household": true, "q": "paris", "order": "relevance", "unlikely": true, "explain": true}),
	may(users|reading, "searchMedia", JSON{"household": true, "q": "secret", "order": "relevance", "explain": true}),
	may(users|reading, "searchMedia", JSON{"household": true, "bounds": "2,48,3,49"}),
	may(users|reading, "searchMedia", JSON{"household": true, "personId": "$person"}),
	may(users|reading, "listFacets", JSON{"household": true}),
	may(users|reading, "listThings", JSON{"household": true}),
	may(users|reading, "listPlaces", JSON{"household": true}),
	may(users|reading, "listClusters", JSON{"household": true, "zoom": 3}),
	may(users|reading, "listPeople", JSON{"household": true}),
	may(albumOwner|reading|partners, "getPerson", JSON{"household": true, "id": "$person"}),
	may(owning, "editPerson", JSON{"id": "$person", "hidden": true}),

	may(albumOwner|reading, "searchMedia", JSON{"household": true, "like": "$archived"}).asFarAs("not_recognised"),
	may(albumOwner|reading, "listLines", JSON{"id": "$early"}),
	may(albumOwner|reading, "listFaces", JSON{"id": "$archived"}),
}
