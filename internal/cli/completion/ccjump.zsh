#compdef ccjump

_ccjump() {
	local -a candidates=(${(f)"$(ccjump __complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	candidates=(${candidates//$'\t'/:})
	_describe -V ccjump candidates || _files
}

if [[ $funcstack[1] == _ccjump ]]; then
	_ccjump "$@"
else
	compdef _ccjump ccjump
fi
