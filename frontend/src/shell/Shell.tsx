import { useEffect, useRef } from "react";
import { Link, NavLink, Outlet, ScrollRestoration, useLocation } from "react-router";
import { TermDialogProvider } from "@/glossary/TermDialogProvider";
import { useAccess } from "@/pages/account/access";
import icon from "./icon.svg";
import { useRepeatGuard } from "./useRepeatGuard";
import "./shell.css";

function Navigation() {
  const { accounts, user } = useAccess().data ?? {};
  const isSignedOut = accounts && !user;
  return (
    <nav className="row" aria-label="Main">
      <NavLink to="/" end>
        {isSignedOut ? "Sign in" : "Exams"}
      </NavLink>
      {!isSignedOut && <NavLink to="/neural">Neural</NavLink>}
      <NavLink to="/glossary">Glossary</NavLink>
      {user?.is_admin && <NavLink to="/users">Users</NavLink>}
      {user && <NavLink to="/account">Account</NavLink>}
    </nav>
  );
}

export function Shell() {
  const mainRef = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  useRepeatGuard();

  // If navigation unmounted the focused link, move the focus to the new page's content.
  const previousPathname = useRef(pathname);
  useEffect(() => {
    if (previousPathname.current !== pathname && document.activeElement === document.body) {
      mainRef.current?.focus({ preventScroll: true });
    }
    previousPathname.current = pathname;
  }, [pathname]);

  return (
    <>
      <header className="masthead">
        <a className="skip button" href="#content">
          Skip to the content
        </a>
        <div className="row spread">
          <Link className="brand row" to="/">
            <img src={icon} alt="" width="26" height="26" />
            Ogive
          </Link>
          <Navigation />
        </div>
      </header>
      <main className="content" id="content" ref={mainRef} tabIndex={-1}>
        <TermDialogProvider>
          <Outlet />
        </TermDialogProvider>
      </main>
      <ScrollRestoration />
    </>
  );
}
