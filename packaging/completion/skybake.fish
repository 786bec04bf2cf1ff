# The program itself says what may come next.
function __skybake_offers
    for offer in (skybake complete (commandline --current-process --cut-at-cursor) 2>/dev/null)
        if test "$offer" = :files
            __fish_complete_path (commandline --current-token)
        else
            printf '%s\n' $offer
        end
    end
end
complete --command skybake --no-files --arguments '(__skybake_offers)'
